"""What `judge export` promises in every format."""

import json
import re
import warnings
from pathlib import Path
from subprocess import CompletedProcess
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from commands import edit, write
from mljudge.errors import UserError
from mljudge.packages import catalog
from mljudge_tools.cli import cli
from mljudge_tools.export import contents
from mljudge_tools.export.exporting import export
from mljudge_tools.export.formats import FORMATS


def judge(*arguments):
    """The command in this process, which is several times quicker than in a new one."""
    done = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    return CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)


def files(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def add_mistake(problem, arguments):
    edit(problem / "reference/mistakes.py", "MISTAKES = [", f"MISTAKES = [Mistake({arguments}),")


@pytest.mark.parametrize("format_name", FORMATS)
def test_the_seed_that_is_told_gives_the_same_bytes(small, format_name):
    told = judge("export", small, "--format", format_name, "--out", "a/centre.zip").stdout
    seed = re.search(r"Seed: (\w+)", told)[1]
    judge("export", small, "--format", format_name, "--out", "b/centre.zip", "--seed", seed)
    assert files("a") == files("b") != {}
    with ZipFile("a/centre.zip") as archive:
        assert not any(seed.encode() in archive.read(name) for name in archive.namelist())


def test_secret_tests_are_new_each_time_and_samples_are_not(small):
    for out in "a", "b":
        judge("export", small, "--format", "kattis", "--out", out)
    judge("export", small, "--format", "kattis", "--out", "c", "--stored-tests")
    a, b, stored = files("a/data"), files("b/data"), files(small / "testcases")
    assert len({tests["secret/002-random.in"] for tests in (a, b, stored)}) == 3
    assert a["sample/001-sample.in"] == stored["sample/001-sample.in"]
    assert files("c/data") == {name: data for name, data in stored.items() if "/" in name}


def test_a_mistake_that_no_test_catches_stops_the_export(small):
    add_mistake(small, '"harmless", "", {"sum(row) /": "(sum(row) + 0) /"}, of="plain"')
    done = judge("export", small, "--format", "dmoj", "--out", "out")
    assert done.returncode == 1
    assert "mistake 'harmless' is not caught" in done.stderr
    assert not Path("out").exists()


def test_a_limit_that_is_never_broken_stops_the_export(small):
    add_mistake(small, '"slow", "", {"sum(row) /": "(sum(row)) /"}, of="plain", verdict="TLE"')
    done = judge("export", small, "--format", "dmoj", "--stored-tests")
    assert (done.returncode, "mistake 'slow' is not caught" in done.stderr) == (1, True)


def test_a_right_solution_that_fails_stops_the_export(small):
    edit(small / "reference/plain.py", "value - mean", "value + mean")
    done = judge("export", small, "--format", "dmoj")
    assert (done.returncode, "plain.py gets WA" in done.stderr) == (1, True)


def test_tests_that_miss_a_mistake_are_drawn_again(small):
    package = catalog.find(str(small))
    first = contents.contents_of(package, "seed").tests
    cells = [float(test.input().split()[2]) for test in first]
    wrong = f"(x[0][0] not in {cells}) + sum(row) /"
    add_mistake(small, f'"lucky", "", {{"sum(row) /": "{wrong}"}}, of="plain"')
    assert contents.contents_of(catalog.find(str(small)), "seed").tests != first


def test_each_format_files_a_mixed_failure_by_its_own_rule(small):
    add_mistake(small, '"mixed", "", {"/ len(row)": "/ (len(row) - 1)"}, of="plain"')
    add_mistake(small, '"crash", "", {"/ len(row)": "/ len(row) + 0 / (len(x) - 1)"}, of="plain"')
    for format_name, mixed, crash in [
        ("kattis", "wrong_answer", "run_time_error"),
        ("icpc-2025", "rejected", "run_time_error"),
        ("dmoj", "WA", "IR"),
    ]:
        judge("export", small, "--format", format_name, "--out", format_name)
        assert {f"{mixed}/mixed.py", f"{crash}/crash.py"} < files(
            f"{format_name}/submissions"
        ).keys()


def test_a_repeated_input_is_dropped_only_where_there_are_no_groups(small):
    edit(small / "problem.py", "Smallest(),", 'Case("same", 2, n=1, d=2, x=[[1, 2]]),')
    judge("gen", small)
    for format_name, count in ("kattis", 1), ("dmoj", 2):
        judge("export", small, "--format", format_name, "--out", format_name)
        assert len(list(Path(format_name).rglob("*-same.in"))) == count


def test_icpc_formats_ask_for_a_solution_without_numpy(small):
    (small / "reference/plain.py").unlink()
    edit(small / "reference/mistakes.py", "\n]", "\n][:2]")
    done = judge("export", small, "--format", "kattis")
    assert (done.returncode, "add plain.py" in done.stderr) == (2, True)


@pytest.mark.parametrize("out", ["out", "out.zip"])
def test_an_earlier_export_is_replaced_only_when_asked(small, out):
    def run(*more):
        return judge("export", small, "--format", "kattis", "--out", f"top/{out}", *more)

    run("--seed", "1")
    before = files("top")
    refused = run()
    assert (refused.returncode, "--force" in refused.stderr, files("top")) == (2, True, before)
    if out == "out":
        write("top/out/data/.DS_Store", "1")
    assert run("--force").returncode == 0
    assert files("top") != before
    assert files("top").keys() == before.keys()


@pytest.mark.parametrize("names", [["data/thesis.txt"], ["problem.yaml", "data/secret/1.in"]])
def test_force_never_replaces_a_folder_of_other_files(small, names):
    for name in names:
        write(f"out/{name}", "mine")
    done = judge("export", small, "--format", "kattis", "--out", "out", "--force")
    assert done.returncode == 2
    assert files("out") == dict.fromkeys(names, b"mine")


@pytest.mark.parametrize("out", ["out", "out.zip"])
@pytest.mark.parametrize("name", ["submissions/AC/mine.cpp", "init.yml", ".git/HEAD"])
def test_force_keeps_what_was_added_to_an_export_or_edited_in_it(small, name, out):
    packages = {Path("top", out): catalog.find(str(small))}
    export(packages, FORMATS["dmoj"], "seed")
    if out == "out":
        write(f"top/out/{name}", "mine")
    else:
        with warnings.catch_warnings(action="ignore"), ZipFile("top/out.zip", "a") as archive:
            archive.writestr(name, "mine")
    before = files("top")
    with pytest.raises(UserError, match=f"'{name}'"):
        export(packages, FORMATS["dmoj"], "seed", force=True)
    assert files("top") == before


def test_force_keeps_another_problems_export_and_a_foreign_zip(small):
    export({Path("a.zip"): catalog.find(str(small))}, FORMATS["dmoj"], "seed")
    with ZipFile("b.zip", "w") as archive:
        archive.writestr("init.yml", "mine")
    for out, cause in ("a.zip", "an export of 'centre'"), ("b.zip", "Delete it yourself"):
        with pytest.raises(UserError, match=cause):
            export({Path(out): catalog.find("adam")}, FORMATS["dmoj"], "seed", force=True)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("reference/other.py", "import numpy as np\ndef solve(x): return np.array(x)", "other.py"),
        ("reference/oracle.py", "def solve(x): return x", "oracle.py gets WA"),
        ("reference/other.c", "int main() {}", "other.c gets WA"),
        ("testcases/sample/001-sample.ans", "1 2 3 4 5 6", "001-sample; run `judge gen`"),
        ("testcases/secret/002-random.ans", "1", "002-random.ans: the answer does not fit"),
        ("statement.md", "![](graph.png)", "graph.png"),
        ("reference/properties.py", "def law(solve, x): return not solve(x).any()", "law fails"),
    ],
)
def test_a_package_that_contradicts_itself_is_not_published(small, name, text, cause):
    write(small / name, text)
    done = judge("export", small, "--format", "dmoj", "--out", "out")
    assert not Path("out").exists()
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("50,", "0,", "no group has points"),
        ("PROBLEM =", "open(__file__[:-10] + '../n.txt').close()\nPROBLEM =", "outside its folder"),
    ],
)
def test_a_package_that_would_not_serve_is_not_published(small, old, new, cause):
    write(small.parent / "n.txt", "1")
    edit(small / "problem.py", old, new)
    done = judge("export", small, "--format", "gradescope", "--out", "out")
    assert (done.returncode, cause in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("format_name", "text", "image"),
    [
        ("kattis", "problem_statement/problem.en.tex", "problem_statement/figure1.png"),
        ("icpc-2025", "statement/problem.en.tex", "statement/figure1.png"),
        ("dmoj", "statement.md", "images/img/my figure.svg"),
    ],
    ids=["kattis", "icpc-2025", "dmoj"],
)
def test_an_export_holds_the_figures_and_no_hint(illustrated, format_name, text, image):
    assert judge("export", illustrated, "--format", format_name, "--out", "out").returncode == 0
    found = files("out")
    assert any(name.endswith((".png", ".svg")) for name in found), "the image is missing"
    assert Path(image).name in unquote(found[text].decode())
    assert found[image].startswith(b"<svg" if format_name == "dmoj" else b"\x89PNG")
    assert not any(b"Spoiler" in data for data in found.values())


def test_gradescope_gets_the_data_and_the_libraries_that_a_problem_needs(small):
    write(small / "data/n.txt", "1")
    edit(small / "reference/solution.py", "def solve", "import yaml\n\n\ndef solve")
    options = "--with", "torch", "--feedback", "line"
    assert judge("export", small, "-f", "gradescope", "-o", "out", *options).returncode == 0
    found = files("out")
    assert found["centre/data/n.txt"] == b"1"
    assert found["requirements.txt"].split() == [
        b"PyYAML",
        b"numpy>=1.26,<3",
        b"psutil",
        b"torch>=2.4",
    ]
    settings = json.loads(found["assignment.json"])
    assert (settings["feedback"], settings["shortcuts"]) == ("line", False)


@pytest.mark.slow
def test_gradescope_installs_pytorch_for_a_reference_that_needs_it(small):
    pytest.importorskip("torch")
    edit(small / "reference/solution.py", "def solve", "import torch\n\n\ndef solve")
    edit(small / "reference/solution.py", "return x -", "return torch.tensor(x).numpy() -")
    assert judge("export", small, "--format", "gradescope", "--out", "out").returncode == 0
    assert "torch" in Path("out/requirements.txt").read_text()


def test_a_homework_gives_another_platform_a_package_for_each_problem(small):
    write(small.parent / "homework.toml", "[problems]\ncentre = 1\nadam = 2\n")
    assert judge("export", small.parent, "-f", "dmoj", "-o", "out").returncode == 0
    assert {"adam/init.yml", "centre/init.yml"} < files("out").keys()


def test_a_format_says_what_it_cannot_express(illustrated):
    scored = 'outputs=[Reals("y", "n, d", metric=Metric("mae", scale=(0.1, 0.01)))], #'
    edit(illustrated / "problem.py", "outputs=[", scored)
    told = judge("export", illustrated, "--format", "dmoj").stderr
    assert "a partial score counts as a wrong answer" in told
    assert "DMOJ imports no images" in told


def test_an_empty_folder_is_filled(small, monkeypatch):
    Path("out").mkdir()
    monkeypatch.chdir("out")
    assert judge("export", small, "--format", "dmoj", "--out", ".").returncode == 0
    assert Path("init.yml").exists()


def test_no_package_is_written_if_one_of_several_cannot_be(small):
    write("b/notes.txt", "mine")
    packages = dict.fromkeys([Path("a"), Path("b")], catalog.find(str(small)))
    with pytest.raises(Exception, match="not an earlier export"):
        export(packages, FORMATS["dmoj"], "seed")
    assert not Path("a").exists()


def test_an_icpc_zip_holds_a_folder_of_its_own_name(small):
    done = judge("export", small, "--format", "kattis", "--out", "My-Problem.zip")
    assert "Rename 'My-Problem' to 'myproblem'" in done.stderr
    with ZipFile("My-Problem.zip") as archive:
        assert {name.split("/")[0] for name in archive.namelist()} == {"myproblem"}


@pytest.mark.parametrize(
    "arguments",
    [
        ["--seed", ""],
        ["--seed", "1", "--stored-tests"],
        ["layernorm", "--all"],
        ["--all", "--out", "all.zip"],
        ["--out", "file"],
        ["--out", "file/inside"],
        ["no-such-problem"],
        ["--with", "torch"],
    ],
)
def test_a_wrong_call_is_refused(arguments):
    write("file", "mine")
    assert judge("export", "--format", "dmoj", *arguments).returncode == 2
    assert files(".") == {"file": b"mine"}


def test_solution_that_fails_as_one_file_is_not_shipped(small):
    edit(small / "reference/plain.py", "    return", "    print('checking')\n    return")
    done = judge("export", small, "-f", "kattis", "-o", "out")
    assert "plain.py: as a program of one file it gets WA on 001-sample" in done.stderr
    assert not Path("out").exists()


def test_export_inside_its_package_is_no_part_of_the_next(small):
    for form, name in ("kattis", "k"), ("domjudge", "d.zip"), ("gradescope", "g.zip"):
        assert judge("export", small, "-f", form, "-o", small / name).returncode == 0
    names = ZipFile(small / "g.zip").namelist()
    assert not [name for name in names if name.endswith(("d.zip", "problem.yaml"))]


def test_formula_that_cannot_be_drawn_is_pointed_out(small):
    write(small / "statement.md", r"Take $\frac{1}{n$.")
    assert "braces do not pair up" in judge("export", small, "-f", "kattis", "-o", "out").stderr
