import sys
import tempfile
import zipfile

import pytest

from mljudge.errors import PackageError
from mljudge.judging import judge
from mljudge.languages import LANGUAGES
from mljudge.packages.loading import open_task
from mljudge.results import MIB, Verdict
from mljudge.runner import Source


@pytest.fixture(autouse=True)
def nothing_is_left_behind(tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    yield
    assert not list(scratch.iterdir())


def refusal(path):
    with pytest.raises(PackageError) as caught, open_task(str(path)):
        pass
    assert str(caught.value).startswith(str(path))
    return str(caught.value)


@pytest.mark.parametrize("prefix", ["", "double/", "./", "other\\"])
def test_zip_is_judged_with_or_without_an_enclosing_folder(zipped, run, prefix):
    report = run(zipped({"__MACOSX/problem.yaml": "\0"}, prefix))
    assert (report.problem, report.verdict, len(report.tests)) == ("double", Verdict.AC, 3)


def test_links_within_a_zip_are_followed(zipped, run):
    links = {"data/secret/c.in": "../sample/1.in", "data/secret/c.ans": "../sample/1.ans"}
    report = run(zipped(links=links))
    assert (report.verdict, len(report.tests)) == (Verdict.AC, 4)


@pytest.mark.parametrize(
    "name", ["../../decoy", "data/../../../decoy", "..\\..\\decoy", "{}/decoy"]
)
def test_name_cannot_lead_out(zipped, tmp_path, name):
    assert "leads out of the package" in refusal(zipped({name.format(tmp_path): "x"}))
    assert not (tmp_path / "decoy").exists()


def test_nothing_is_written_through_a_link(zipped, tmp_path):
    (tmp_path / "decoy").mkdir()
    path = zipped({"out/file": "x"}, links={"out": str(tmp_path / "decoy")})
    assert "out: cannot be unpacked" in refusal(path)
    assert not list((tmp_path / "decoy").iterdir())


def test_nothing_is_read_or_removed_through_a_link(zipped, tmp_path):
    (tmp_path / "decoy").write_text("4\n")
    path = zipped({"data/secret/a.ans": None}, links={"data/secret/a.ans": str(tmp_path / "decoy")})
    assert "a.ans: a symbolic link leads out" in refusal(path)
    assert (tmp_path / "decoy").exists()


@pytest.mark.parametrize(
    ("limit", "value", "files", "complaint"),
    [
        ("FREE_BYTES", MIB, {"zeros": bytes(4 * MIB)}, "unpacks to more than"),
        ("MAX_UNPACKED_BYTES", 100, {}, "unpacks to more than"),
        ("MAX_INDEX_BYTES", 100, {}, "list of files is too long"),
        ("MAX_ENTRIES", 5, {}, "more than 5 files"),
        ("MAX_ENTRIES", 20, {f"{n}/a/b/c/d/e/f": "" for n in range(4)}, "more than 20 folders"),
        ("MAX_DEPTH", 20, {"a/" * 25 + "x": ""}, "nested more than 20 deep"),
    ],
)
def test_zip_past_a_bound_is_refused(zipped, monkeypatch, limit, value, files, complaint):
    monkeypatch.setattr(f"mljudge.packages.icpc.archive.{limit}", value)
    assert complaint in refusal(zipped(files))


def test_member_larger_than_it_claims_is_refused(zipped):
    path = zipped({"zeros": bytes(MIB)})
    path.write_bytes(path.read_bytes().replace(MIB.to_bytes(4, "little"), b"\1\0\0\0"))
    assert "damaged" in refusal(path)


def test_odd_zips_are_refused(zipped):
    assert "no problem.yaml" in refusal(zipped({"problem.yaml": None}))
    two = {"problem.yaml": None, "a/problem.yaml": "", "b/problem.yaml": ""}
    assert "holds 2 packages" in refusal(zipped(two))
    assert "is there twice" in refusal(zipped({"./problem.yaml": ""}))
    assert "deflate" in refusal(zipped(method=zipfile.ZIP_BZIP2))
    assert "double.zip/double/problem.yaml: type" in refusal(
        zipped({"problem.yaml": "type: x"}, "double/")
    )
    path = zipped()
    path.write_bytes(path.read_bytes()[:-30])
    assert "not a zip" in refusal(path)


@pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")
@pytest.mark.parametrize(("sandbox", "verdict"), [(True, Verdict.RE), (False, Verdict.AC)])
def test_submission_cannot_read_unpacked_answers(zipped, sandbox, verdict):
    with open_task(str(zipped()), sandbox=sandbox) as task:
        test = task.tests[-1]
        code = f"print(open({test.answer_data!r}).read())".encode()
        source = Source("peek.py", code, LANGUAGES["python"])
        assert judge(task._replace(tests=[test]), source, sandbox=sandbox).verdict == verdict
