import pytest

from mljudge.errors import PackageError
from mljudge.judging import judge
from mljudge.languages import LANGUAGES
from mljudge.packages.icpc.config import Timing
from mljudge.packages.icpc.package import read_package
from mljudge.packages.icpc.time_limit import derive, limit_for, remembered_limit, trials
from mljudge.packages.loading import open_task
from mljudge.results import Verdict
from mljudge.runner import Source

SLOW = """import time
number, start = int(input()), time.process_time()
while number == 3 and time.process_time() < start + 0.1: pass
print(2 * number)
"""
UNSTATED = {".timelimit": None, "problem.yaml": "limits: {time_multiplier: 50}"}


def limit(package):
    with open_task(str(package)) as task:
        return task.settled().limits.cpu_seconds


@pytest.mark.parametrize(
    ("resolution", "factor", "slowest", "expected"),
    [(1, 5, 0, 1), (1, 5, 0.2, 1), (1, 5, 0.21, 2), (0.1, 2, 0.12, 0.3), (5, 2, 3, 10)],
)
def test_limit_is_rounded_up_to_the_resolution(resolution, factor, slowest, expected):
    assert limit_for(Timing(None, resolution, factor, 2), slowest) == expected


def test_slowest_accepted_solution_sets_the_limit(folder):
    assert limit(folder(UNSTATED | {"submissions/accepted/slow.py": SLOW})) >= 5


@pytest.mark.parametrize(
    "change", [{"data/secret/a.in": "9\n"}, {"submissions/accepted/double.py": "print(2)"}]
)
def test_measurement_is_reused_until_a_solution_or_a_test_changes(folder, change):
    with read_package(str(folder(UNSTATED))) as package:
        derive(package, trials(package), [100.0])
    assert limit(folder(UNSTATED)) == 5000
    assert limit(folder(UNSTATED | change)) < 5000


@pytest.mark.parametrize(
    ("version", "rules", "counts"),
    [
        ("legacy", "", False),
        ("2025-09", "", True),
        ("2025-09", "wrong_answer: {use_for_time_limit: false}", False),
    ],
)
def test_wrong_answers_count_only_in_the_new_format(folder, version, rules, counts):
    files = {
        ".timelimit": None,
        "problem.yaml": f"problem_format_version: {version}",
        "submissions/accepted/double.py": "#!/usr/bin/python2\n",
        "submissions/wrong_answer/zero.py": "print(0)",
        "submissions/submissions.yaml": rules,
    }
    if counts:
        assert limit(folder(files)) >= 1
    else:
        with pytest.raises(PackageError, match="no time limit can be derived"):
            limit(folder(files))


@pytest.mark.parametrize(("code", "measured"), [("print(2 * int(input()))", False), (SLOW, True)])
def test_lazy_limit_is_measured_only_for_a_submission_that_needs_it(folder, code, measured):
    files = {
        ".timelimit": None,
        "problem.yaml": "limits: {time_resolution: 0.5}",
        "submissions/accepted/double.py": SLOW.replace("0.1", "0.3"),
    }
    source = Source("solution.py", code.replace("0.1", "0.6").encode(), LANGUAGES["python"])
    with open_task(str(folder(files))) as task:
        assert judge(task, source).verdict == Verdict.AC
    with read_package(str(folder(files))) as package:
        assert (remembered_limit(package) is not None) == measured


ON_PYPY = "import sys\nprint(2 * int(input()) * (sys.implementation.name == 'pypy'))"


def test_python_runs_on_pypy(folder, run, pypy):
    assert run(folder(), ON_PYPY).verdict == Verdict.AC


@pytest.mark.parametrize(
    "start", ["import numpy", "import yaml", "type = 1\ntry: 0\nexcept* OSError: 0"]
)
def test_python_that_pypy_cannot_run_is_still_accepted(folder, run, pypy, start):
    assert run(folder(), f"{start}\nprint(2 * int(input()))").verdict == Verdict.AC


def test_missing_pypy_is_named_beside_a_time_limit_only(folder, run):
    package = folder({".timelimit": "0.05"})
    assert "PyPy" in run(package, "while True: pass").notes[0]
    assert run(package, "print(0)").notes == ()
