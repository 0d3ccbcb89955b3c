"""`judge gen` loses nothing that a setter made."""

import os
import re

import pytest

from commands import edit, judge, write
from mljudge.packages.native.package import Package
from mljudge_tools.authoring.data_checks import check_generator
from mljudge_tools.authoring.stored import rebuild

TEST = "testcases/secret/002-random.in"


def as_version_0_1_wrote_it(problem):
    manifest = problem / "testcases/generated.txt"
    manifest.write_text(re.sub(" .*", "", manifest.read_text()))


@pytest.mark.parametrize("old", [False, True])
def test_an_edited_test_is_replaced_only_by_force(small, old):
    if old:
        as_version_0_1_wrote_it(small)
    write(small / TEST, "1 1\n5\n")
    done = judge("gen", small)
    assert (small / TEST).read_text() == "1 1\n5\n"
    assert "002-random.in: changed since it was generated" in done.stderr
    rebuild(Package(str(small)), force=True)
    assert (small / TEST).read_text() != "1 1\n5\n"


def test_a_file_without_a_digest_is_kept_when_the_problem_changed_after_it(small):
    as_version_0_1_wrote_it(small)
    write(small / TEST, "1 1\n5\n")
    os.utime(small / TEST, (0, 0))
    done = judge("gen", small)
    assert (done.returncode, "002-random.in" in done.stderr) == (0, True)
    assert (small / "testcases/.replaced/secret/002-random.in").read_text() == "1 1\n5\n"


def test_litter_hidden_files_and_line_endings_do_no_harm(small):
    for name in ".DS_Store", "secret/._002-random.in", "secret/Thumbs.db", ".gitattributes":
        write(small / "testcases" / name, "mine")
    assert check_generator(Package(str(small))).faults == []
    (small / TEST).write_bytes((small / TEST).read_bytes().replace(b"\n", b"\r\n"))
    edit(small / "problem.py", 'Case("random"', 'Case("other"')
    assert rebuild(Package(str(small))).kept == []
    assert (small / "testcases/.gitattributes").read_text() == "mine"


def test_an_unseeded_case_is_told_the_cause(small):
    case = 'Case("loose", 1, n=1, d=2, x=lambda: [[0, __import__("random").random()]]), Smallest(),'
    edit(small / "problem.py", "Smallest(),", case)
    rebuild(Package(str(small)))
    faults = check_generator(Package(str(small))).faults
    assert "draws another input each time" in faults[0]
    assert not any("judge gen" in fault for fault in faults)
