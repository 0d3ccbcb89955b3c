"""A whole program's secret tests may share a process, and get the verdicts of fresh ones."""

import pytest

from mljudge.judging import grading
from mljudge.languages import LANGUAGES
from mljudge.packages import catalog
from mljudge.packages.task import package_task
from mljudge.runner import Source
from mljudge.submissions import Submission, start

SOLVE = """def answer(line):
    x = [float(word) for word in line.split()]
    mean = sum(x) / len(x)
    variance = sum((value - mean) ** 2 for value in x) / len(x)
    return " ".join(f"{(value - mean) / (variance + 1e-5) ** 0.5:.4f}" for value in x)
import atexit, os, sys
"""
RIGHT = "print(answer(input()))\n"


def results(code, secret):
    task = package_task(catalog.find("layernorm"))
    task = task._replace(tests=task.tests[:1] + task.tests[3:7], public=list if secret else None)
    source = Source("a.py", (SOLVE + code).encode(), LANGUAGES["python"])
    with start(Submission(source), task, jobs=1) as program:
        return grading.grade(task, program).tests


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
        "print(answer(open(0).read()))",
        "sys.stdout.buffer.write(answer(sys.stdin.buffer.read()).encode())",
        "print(0 if hasattr(sys, 'seen') else answer(input())); sys.seen = True",
        "print(answer(input()) if hasattr(sys, 'seen') else 0); sys.seen = True",
    ],
    ids=lambda code: code.splitlines()[-1][:30],
)
def test_sharing_changes_no_verdict(code):
    shared, fresh = ([one.verdict for one in results(code, secret)] for secret in (True, False))
    assert shared == fresh


@pytest.mark.parametrize(("secret", "counts"), [(True, [0, 0, 1, 2, 3]), (False, [0] * 5)])
def test_only_secret_tests_share(secret, counts):
    code = "sys.count = getattr(sys, 'count', -1) + 1\nprint(answer(input()) + ' ' * sys.count)"
    lines = [one.execution.stdout.removesuffix(b"\n") for one in results(code, secret)]
    assert [len(line) - len(line.rstrip()) for line in lines] == counts
