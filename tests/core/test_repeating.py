"""A whole program's tests may share a process, and get the verdicts of fresh ones."""

import pytest

from mljudge.judging import grading
from mljudge.languages import LANGUAGES
from mljudge.packages import catalog
from mljudge.packages.task import package_task
from mljudge.runner import Program, Source
from mljudge.submissions.running import start
from mljudge.submissions.submission import Submission

SOLVE = """def answer(line):
    x = [float(word) for word in line.split()]
    mean = sum(x) / len(x)
    variance = sum((value - mean) ** 2 for value in x) / len(x)
    return " ".join(f"{(value - mean) / (variance + 1e-5) ** 0.5:.4f}" for value in x)
import atexit, os, sys
"""
RIGHT = "print(answer(input()))\n"


def report(code, shares=True):
    task = package_task(catalog.find("layernorm"))
    groups = ["sample", "one", "one", "two", "two"]
    tests = [test._replace(group=group) for test, group in zip(task.tests, groups)]
    points = {"sample": 0, "one": 1, "two": 2}
    task = task._replace(tests=tests, points=points)
    source = Source("a.py", (SOLVE + code).encode(), LANGUAGES["python"])
    program = start(Submission(source), task) if shares else Program(source, task.limits)
    with program:
        return grading.grade(task, program)


@pytest.mark.parametrize(
    "code",
    [
        RIGHT + "sys.exit(0)",
        RIGHT + "sys.exit(3)",
        RIGHT + "sys.exit('')",
        RIGHT + "sys.stdout.close()",
        RIGHT + "os._exit(0)",
        RIGHT + "atexit.register(print, 1)",
        RIGHT + "atexit.register(os._exit, 1)",
        RIGHT + "os.write(1, b'1 1\\n1')",
        RIGHT + "import time\nwhile time.process_time() < 0.2: pass",
        "atexit.register(print, answer(input()))",
        "print(0)",
        "print(answer(open(0).read()))",
        "sys.stdout.buffer.write(answer(sys.stdin.buffer.read()).encode())",
        "print(0 if hasattr(sys, 'seen') else answer(input())); sys.seen = True",
        "print(answer(input()) if hasattr(sys, 'seen') else 0); sys.seen = True",
    ],
    ids=lambda code: code.splitlines()[-1][:30],
)
def test_sharing_changes_no_verdict_or_score(code):
    shared, fresh = report(code), report(code, shares=False)
    assert (shared.verdict, shared.score) == (fresh.verdict, fresh.score)


@pytest.mark.parametrize(
    ("before", "leave"),
    [
        ("assert sys.getrecursionlimit() > 5000", "sys.setrecursionlimit(9000)"),
        ("import decimal; assert decimal.getcontext().prec > 28", "decimal.getcontext().prec = 50"),
        ("import logging; assert logging.root.handlers", "logging.basicConfig()"),
        pytest.param(
            "import torch; assert torch.ones(1).dtype == torch.float64",
            "torch.set_default_dtype(torch.float64)",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_setting_that_one_test_makes_does_not_help_the_next(before, leave):
    if "torch" in before:
        pytest.importorskip("torch")
    loading, _, check = before.rpartition("; ")
    needy = catalog.find("layernorm").tests()[2].input().decode().split()
    code = f"{loading}\nline = input()\nif line.split() == {needy}: {check}\n{leave}\n"
    assert report(code + "print(answer(line))").verdict == "RE"


@pytest.mark.parametrize("read", ["input()", "open(0).read()", "os.read(0, 1 << 20)"])
def test_the_tests_of_a_group_share(read):
    code = f"sys.count = getattr(sys, 'count', -1) + 1\nprint(answer({read}) + ' ' * sys.count)"
    lines = [one.execution.stdout.removesuffix(b"\n") for one in report(code).tests]
    assert [len(line) - len(line.rstrip()) for line in lines] == [0, 0, 1, 0, 1]


def test_a_group_is_lost_in_a_fresh_process_and_then_shares_its_failures():
    tests = report("print(0); print('fresh', file=sys.stderr)").tests
    assert [bool(one.execution.stderr) for one in tests] == [True, True, False, True, False]
    assert {one.verdict for one in tests} == {"WA"}
