"""The shipped checker and validator, on the oldest Pythons that a judging host may have."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from commands import edit, write
from mljudge.packages import catalog
from mljudge_tools.export import standalone


@cache
def interpreter(name):
    pyenv = Path.home().glob(f".pyenv/versions/*/bin/{name}")
    for path in filter(None, [shutil.which(name), *pyenv]):
        if not subprocess.run([path, "-V"], capture_output=True).returncode:
            return path
    return None


@pytest.fixture(params=[sys.executable, "python3.8", "pypy3"], ids=["ours", "3.8", "pypy"])
def run(request):
    """Runs a program with no site-packages, and returns its exit status."""
    python = interpreter(request.param) or pytest.skip(f"{request.param} is not installed")

    def status(code, data, *arguments):
        command = [python, "-I", "-S", write("program.py", code), *arguments]
        return subprocess.run(command, input=data, capture_output=True).returncode

    return status


def test_checker_speaks_the_icpc_protocol(run):
    checker = standalone.icpc_checker(catalog.find("layernorm"))
    arguments = write("in", "2 1\n"), write("ans", "1.2187999 0.0000\n"), "."
    assert run(checker, b"1.2187\r\n-0.0000", *arguments) == 42
    assert run(checker, b"1.2188 0", *arguments) == 42
    for wrong in b"", b"nan 0", b"1.21875 0", b"\xff 0", b"1.2189 0":
        assert run(checker, wrong, *arguments) == 43
    assert "expected 1.2187 or 1.2188" in Path("judgemessage.txt").read_text()
    assert not Path("teammessage.txt").exists()
    assert run(checker, b"1", "in", write("ans", "broken"), ".") not in (42, 43)


def test_dmoj_checker_applies_the_rule(run, small):
    checker = standalone.dmoj_checker(catalog.find(str(small)))
    call = b"import sys\nout = sys.stdin.buffer.read()\n"
    call += b"sys.exit(42 + bool(check(out, b'0.5', judge_input=b'1 1 7', point_value=1)))"
    assert run(checker + call, b"0.5000004") == 43
    assert run(checker + call, b"0.500004") == 42


def test_validator_takes_only_the_exact_layout_and_bounds(run, small):
    validator = standalone.input_validator(catalog.find(str(small)))
    assert run(validator, b"2 2\n1 -0.5\n1e-05 1000.0\n") == 42
    for wrong in b"", b"1 2\n1 1001\n", b"1 2\n1\n", b"1 2 1 2\n", b"1 1\n01\n", b"1 1\n1\r\n":
        assert run(validator, wrong) == 43


def test_validator_knows_a_kind_of_field_that_the_problem_defines(run, small):
    rising = """
class Rising(Reals):
    law = "each row rises"

    def obeys_law(self, row, values):
        return row == sorted(row)


PROBLEM ="""
    edit(small / "problem.py", "\nPROBLEM =", rising)
    edit(small / "problem.py", 'Reals("x"', 'Rising("x"')
    validator = standalone.input_validator(catalog.find(str(small)))
    assert (run(validator, b"1 2\n1 2\n"), run(validator, b"1 2\n2 1\n")) == (42, 43)


@pytest.mark.slow
@pytest.mark.parametrize("slug", catalog.slugs())
def test_every_problems_validator_takes_its_stored_tests(slug):
    package = catalog.find(slug)
    program = standalone.input_validator(package).replace(b"sys.exit(main(INPUTS))", b"")
    exec(program, shipped := {"__name__": __name__})
    for test in package.tests():
        shipped["validate"](shipped["INPUTS"], test.input())
