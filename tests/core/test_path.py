"""Progress, suggestions and hints, and a user's problem that has a bundled one's name."""

import shutil

import pytest

from commands import RIGHT, SAMPLE_VARIANCE, judge, judge_json, write
from mljudge.packages import catalog
from mljudge_tools.course import suggestions


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def solved():
    return [row["slug"] for row in judge_json("list") if row["solved"]]


def test_only_passing_the_problems_own_tests_counts_as_solving_it():
    write("t/a.in", "1 2")
    judge("run", write("wrong.py", SAMPLE_VARIANCE))
    judge("run", write("right.py", RIGHT), "--tests", "t")
    assert solved() == []
    judge("run", "right.py")
    assert solved() == ["layernorm"]
    assert "Layer normalization  solved" in judge("list", "--topic", "stability").stdout
    assert "layernorm" not in [row["slug"] for row in judge_json("next")]


def test_following_the_suggestions_solves_everything_after_its_prerequisites():
    packages, done = catalog.packages(), []
    while found := suggestions(packages, done, packages):
        assert set(found[0].problem.builds_on) <= set(done)
        done.append(found[0].slug)
    assert sorted(done) == catalog.slugs()


def test_topic_that_is_out_of_reach_suggests_what_it_builds_on():
    first = judge_json("next", "--topic", "transformer")[0]
    assert first["topic"] != "Transformer"
    assert not first["builds_on"]
    assert "choose from Training" in judge("list", "--topic", "nope").stderr


def test_each_call_gives_one_more_hint():
    counts = [judge("hint", "adam").stdout.count("Hint ") for _ in range(4)]
    assert counts == [1, 2, 3, 3]
    assert judge("hint", "lstm").stdout.count("Hint ") == 1


def test_home_that_cannot_be_written_does_no_harm(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(write(tmp_path / "file", "")))
    done = judge("run", write("right.py", RIGHT))
    assert (done.returncode, done.stderr) == (0, "")
    assert "add --all" in judge("hint", "adam").stdout
    assert judge("next").returncode == 0


def test_own_problem_is_not_shadowed_by_a_bundled_one_nor_counted_as_it(small):
    shutil.copytree(small, "layernorm")
    program = write("s.py", catalog.find("layernorm").solution().code)
    assert judge_json("run", program, "-p", "layernorm")["verdict"] == "AC"
    assert not catalog.is_bundled(catalog.find("layernorm"))
    assert "Layer normalization" in judge("list").stdout
    assert solved() == []


def test_export_of_a_bundled_problem_does_not_take_its_name():
    judge("export", "dropout", "--format", "kattis", "--out", "dropout")
    assert catalog.is_bundled(catalog.find("dropout"))
    write("adam/problem.yaml", "name: Adam's apples")
    assert catalog.locate("adam") == "adam"
