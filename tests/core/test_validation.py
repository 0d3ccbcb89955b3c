import re
import shutil

import pytest

from commands import edit, judge, judge_json, write
from mljudge.errors import PackageError
from mljudge.packages.native.package import Package
from mljudge_tools.authoring.data_checks import check_shortcuts
from mljudge_tools.authoring.stored import rebuild
from mljudge_tools.authoring.validation import Effort, validate


def faults(folder, check, **effort):
    validation = validate(str(folder), Effort(**effort))
    return "\n".join(
        fault for c in validation.checks if c.name == check for fault in [*c.faults, *c.gaps]
    )


def test_new_problem_validates_at_once():
    assert judge("new", "course/my-norm").returncode == 0
    done = judge("validate", "course/my-norm", "--fresh", 20, "--mutants")
    assert done.returncode == 0, done.stdout
    assert "Which tests catch which" in done.stdout
    assert judge("new", "course/my-norm").returncode == 2


def test_new_problem_joins_a_collection(tmp_path):
    for part in "problem", "reference", "testcases":
        (tmp_path / part).mkdir()
    judge("new", "my-norm")
    assert (tmp_path / "testcases/my-norm/sample/001-sample.in").exists()
    assert "My norm" in judge("show", "my-norm").stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "check", "complaint"),
    [
        ("statement.md", "## Editorial", "", "statement", "no '## Editorial'"),
        ("testcases/sample/001-sample.in", "6", "6000", "inputs", "001-sample.in: x[0, 2] is 6000"),
        ("testcases/sample/001-sample.in", "6", "6.0", "generator", "001-sample.in: differs"),
        (
            "testcases/sample/001-sample.ans",
            "3.0",
            "3.1",
            "second opinion",
            "001-sample.ans: value 3",
        ),
        ("problem.py", '"n", 1, 30', '"n", 1, 31', "inputs", "upper bound of n, 31"),
        ("reference/solution.py", "return x -", "return 2 * x -", "right solutions", "gets WA"),
        ("reference/mistakes.py", '"np.median("', '"np.average("', "mistakes", "but gets AC"),
        ("reference/mistakes.py", '"np.median("', '"np.nope("', "mistakes", "only ever crashes"),
        ("reference/mistakes.py", '"axis=1"', '"axis=9"', "mistakes", "occurs 0 times"),
        (
            "reference/mistakes.py",
            '"axis=0"},',
            '"axis=0"}, only_group="edge",',
            "mistakes",
            "only group",
        ),
    ],
)
def test_each_break_gets_its_complaint(small, file, old, new, check, complaint):
    edit(small / file, old, new)
    assert complaint in faults(small, check)


def test_limit_under_three_times_the_slowest_solution_is_refused(small):
    busy = "    import time\n    while x[0] == [1, 2, 6] and time.process_time() < 0.4: pass\n"
    edit(small / "reference/plain.py", "    means =", busy + "    means =")
    assert "under 3 times" in faults(small, "right solutions")


def test_broken_property_is_found_beyond_the_stored_tests(small):
    write(small / "reference/properties.py", "def law(solve, x): return x.shape != (1, 2)")
    assert "law fails on the input 1 2" in faults(small, "properties")


def test_problem_that_accepts_zeros_is_refused(small):
    edit(small / "reference/solution.py", "x - np.mean(x, axis=1, keepdims=True)", "0 * x")
    rebuild(Package(str(small)))
    assert "printing zeros is accepted" in faults(small, "checker")


def test_checker_that_takes_junk_is_refused(small):
    edit(small / "problem.py", "    groups=", "    rule=Tolerance(1e9, 0), groups=")
    found = faults(small, "checker")
    assert "as its first value" in found
    assert "printing zeros is accepted" in found


def test_surviving_mutant_is_reported(small):
    edit(small / "reference/solution.py", "return x -", "return np.minimum(x, 5000.0) -")
    assert "survives: solve: return np.minimum(x, 2500.0)" in faults(small, "mutants", mutants=True)


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("problem.py", ""),
        ("problem.py", "1 / 0"),
        ("problem.py", "def ("),
        ("reference/solution.py", ""),
        ("testcases/sample/001-sample.ans", None),
    ],
)
def test_broken_package_is_an_error_naming_the_file(small, file, content):
    (small / file).unlink()
    if content is not None:
        write(small / file, content)
    with pytest.raises(PackageError, match=file):
        validate(str(small), Effort())


@pytest.mark.parametrize(("suffix", "content"), [("ans", "9.0 " * 6), ("ans", ""), ("in", "2 3")])
def test_broken_test_is_never_the_contestants_verdict(small, suffix, content):
    program = write("s.py", Package(str(small)).solution().code)
    write(small / f"testcases/sample/001-sample.{suffix}", content)
    done = judge("run", program, "-p", small)
    assert done.returncode == 2
    assert f"001-sample.{suffix}" in done.stderr


def test_package_that_lost_its_tests_is_an_error(small):
    shutil.rmtree(small / "testcases/secret")
    assert judge("run", write("s.py", ""), "-p", small).returncode == 2


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("problem.py", "    groups=", "    rule=1e-4, groups=", "rule must be like"),
        ("problem.py", "    groups=", "    limits=2, groups=", "limits must be like"),
        ("problem.py", '"random", 10', '"random", 2.5', "count of 1 or more"),
        ("problem.py", '"basic", 50', '"basic", "50"', "whole points"),
        ("problem.py", '"y", "n, d"', '"y", "n, d / 1"', "use //"),
        ("problem.py", '"y", "n, d"', '"y", "n d"', "commas separate"),
        ("problem.py", '"y", "n, d"', '"y", "n, k"', "not an earlier input"),
        (
            "problem.py",
            '"y", "n, d"',
            '"y", "d, n"',
            "has the shape (2, 3); it should be (d, n) = (3, 2)",
        ),
        ("problem.py", 'of rows"', 'of rows", require="n > 2"', "must be a pair"),
        ("problem.py", "PROBLEM =", "raise SystemExit\nPROBLEM =", "SystemExit"),
        ("reference/solution.py", "return x -", "return y -", "solution.py, line 9: NameError"),
        ("reference/solution.py", "return x -", "raise SystemExit; x -", "SystemExit"),
        (
            "problem.py",
            "x=[[1, 2, 6], [0, -4, 1]]",
            'x="aaab"',
            "is it meant to be Text or Tokens?",
        ),
        (
            "problem.py",
            "x=[[1, 2, 6], [0, -4, 1]]",
            "x=(1, 2, 3)",
            "write the value itself as a list",
        ),
        ("problem.py", 'result")]', 'result"), Size("a"), Size("b")]', "return 3: `y`, `a`, `b`"),
        ("problem.py", 'doc="the result"', 'up_to="scale"', "up_to must be"),
        ("problem.py", 'doc="the result"', "metric=0.9", "metric must be Metric("),
        ("problem.py", 'doc="the result"', 'metric=Metric("accuracy", 90)', "from 0 to 1"),
        ("problem.py", 'doc="the result"', 'metric=Metric("mae", scale=(0, 1))', "from the worse"),
        ("problem.py", 'Reals("y"', 'Ints("y"', "solve returned a fraction in y"),
        ("problem.py", 'doc="the result"', 'gradient="n"', "a real input of the same shape"),
        (
            "problem.py",
            "    groups=",
            "    check=lambda got: 1, groups=",
            "check(inputs, expected, got)",
        ),
        ("reference/mistakes.py", '"axis=1": "axis=0"', '"axis=1", "axis=0"', "edits must be like"),
        ("reference/mistakes.py", 'of="plain"', "parameter=1e-6", "needs Parameter("),
        ("reference/mistakes.py", 'of="plain"', 'kind="formla"', "kind must be"),
    ],
)
def test_setters_slip_is_explained(small, file, old, new, complaint):
    edit(small / file, old, new)
    with pytest.raises(PackageError, match=re.escape(complaint)):
        package = Package(str(small))
        rebuild(package)
        package.wrong_solution(package.mistakes[0])


def test_print_in_a_solution_stays_out_of_the_json(small):
    program = write("s.py", Package(str(small)).solution().code)
    edit(small / "reference/plain.py", "    means =", "    print(x)\n    means =")
    write("t/a.in", "1 2 3 4")
    assert judge_json("run", program, "-p", small, "--tests", "t")["verdict"] == "AC"


def test_first_problem_needs_only_a_declaration_a_statement_and_a_solution():
    write(
        "double/problem.py",
        "from mljudge.problem import *\n"
        "PROBLEM = Problem('Double', 'Other', [Size('n', 1, 9), Reals('x', 'n', -9, 9)],"
        " [Reals('y', 'n')])",
    )
    write("double/statement.md", "Double each $x_i$.")
    solution = write("double/reference/solution.py", "def solve(x): return [2 * v for v in x]")
    assert judge("gen", "./double").returncode == 0
    assert judge("run", solution, "-p", "./double").returncode == 0
    assert judge("export", "./double", "--format", "gradescope", "--out", "g.zip").returncode == 0
    done = judge("validate", "./double")
    assert done.returncode == 0
    assert "works, but evidence is missing" in done.stdout
    assert len(re.findall(r"(?m)^todo +(statement|second opinion|mistakes)", done.stdout)) == 3
    assert judge("validate", "./double", "--strict").returncode == 1


def test_template_statement_is_a_fault_once_the_problem_has_changed(small):
    assert validate(str(small), Effort()).works
    edit(small / "reference/solution.py", "return x -", "return 2 * x -")
    check = validate(str(small), Effort()).checks[0]
    assert "still the template's" in check.faults[0]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"x", "n, d"', '"x", ("n", "d")', 'line .*: .* a shape is text, such as "n, d"'),
        ('doc="the result"', '"the result"', "'y': .* Put a description after both bounds"),
        ("-1000, 1000", "1000, -1000", "'x' has the lower bound 1000, which is above"),
        ('"sample", n=2, d=3,', '"sample", n=5,', "a size that the case does not set is drawn"),
        ("topic=", "check=lambda i, e, g: 100, topic=", "problem.py, on .*check returned 100"),
        ("topic=", "check=lambda i, e, g: g['z'], topic=", "problem.py, on .*KeyError: 'z'"),
        ("topic=", "check=lambda i, e, g: (0, 'no'), topic=", "own answer is refused: no"),
    ],
)
def test_slip_in_a_declaration_is_explained(small, old, new, complaint):
    edit(small / "problem.py", old, new)
    with pytest.raises(PackageError, match=complaint):
        rebuild(Package(str(small)))


def test_problem_without_points_is_refused(small):
    edit(small / "problem.py", "50,", "0,")
    assert "no group has points" in faults(small, "checker")


def test_misspelt_shortcut_is_found(small):
    edit(small / "problem.py", "topic=", 'shortcuts=["numpy.std", "numpy.maen"], topic=')
    (fault,) = check_shortcuts(Package(str(small))).faults
    assert fault.endswith("has no numpy.maen")


def test_declaration_statement_and_solution_are_enough_to_run(small):
    shutil.rmtree(small / "testcases")
    for name in "corners.txt", "reference/plain.py", "reference/mistakes.py":
        (small / name).unlink()
    done = judge("run", write("a.py", "def solve(x): return (x.T - x.mean(1)).T"), "-p", small)
    assert (done.returncode, "Made the first tests" in done.stderr) == (0, True)
