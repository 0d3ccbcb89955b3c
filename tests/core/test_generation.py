from pathlib import Path

import pytest

from commands import edit, judge, write
from mljudge.packages.native.package import Package
from mljudge_tools.authoring import stored
from mljudge_tools.authoring.generation import planned_tests
from mljudge_tools.authoring.stability import Answer, is_stable
from mljudge_tools.writing import replace_folder


def contents(folder):
    return {
        str(p.relative_to(folder)): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()
    }


def test_same_seed_gives_the_same_bytes():
    for folder, seed in ("a", 1), ("b", 1), ("c", 2):
        assert judge("gen", "--count", 120, "--seed", seed, "--out", folder).returncode == 0
    assert contents("a") == contents("b") != contents("c")
    assert len({data for name, data in contents("a").items() if name.endswith(".in")}) == 120


def test_users_files_are_overwritten_only_with_force():
    arguments = "gen", "--count", 3, "--seed", 1, "--out", "t"
    judge(*arguments)
    before = contents("t")
    mine = write(Path("t", max(before)), "mine")
    assert judge(*arguments).returncode == 2
    assert mine.read_text() == "mine"
    assert judge(*arguments, "--force").returncode == 0
    assert contents("t") == before


def test_rebuilding_keeps_a_strangers_file(small):
    mine = write(small / "testcases/secret/100-mine.in", "1 1 1")
    assert "mine.in: not a generated test" in judge("gen", small).stderr
    assert mine.exists()


def test_rebuilding_keeps_a_link_to_the_tests(small):
    (small / "testcases").symlink_to((small / "testcases").rename(small.parent / "kept"))
    stored.rebuild(Package(str(small)))
    assert (small / "testcases").is_symlink()


def test_installed_package_is_never_written_to(small, monkeypatch):
    monkeypatch.setattr(stored, "INSTALLED_DATA", str(small.parent))
    with pytest.raises(stored.UserError, match="installed package"):
        stored.rebuild(Package(str(small)))


def test_interrupted_writing_leaves_the_old_set_whole(small):
    def files():
        yield "sample/new.in", b"1"
        raise KeyboardInterrupt

    before = contents(small)
    with pytest.raises(KeyboardInterrupt):
        replace_folder(small / "testcases", files())
    assert contents(small) == before


def test_private_seed_changes_secret_tests_but_not_samples(layernorm):
    public, private = (list(planned_tests(layernorm, seed)) for seed in ("", "private"))
    assert public[0] == private[0]
    assert public[1] != private[1]


def test_input_on_a_discontinuity_is_unstable(small):
    edit(
        small / "reference/solution.py", "x - np.mean(x, axis=1, keepdims=True)", "1.0 * (x > 0.5)"
    )
    package = Package(str(small))
    for value, stable in (0.5, False), (0.6, True):
        values = {"n": 1, "d": 1, "x": [[value]]}
        assert is_stable(Answer(package, values, package.solution().outputs(values))) == stable
