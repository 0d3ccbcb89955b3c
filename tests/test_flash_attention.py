"""The memory limit of flash-attention refuses a full matrix of any precision, but not its rows."""

from importlib.util import find_spec

import pytest

from mljudge.judging import judge
from mljudge.languages import LANGUAGES
from mljudge.packages import catalog
from mljudge.packages.task import package_task
from mljudge.results import Verdict
from mljudge.runner import Source

READ = """\
import numpy as np
numbers = np.array(open(0).read().split(), float)
n, d, dv = map(int, numbers[:3])
q, k, v = (part.reshape(n, -1) for part in np.split(numbers[3:], [n * d, 2 * n * d]))
"""
# As frugal as a full matrix can be: one copy of it, and no mask or temporary of that size.
FULL_MATRIX = """\
scores = np.empty((n, n), "{kind}")
for i in range(n):
    scores[i] = k @ q[i] / d**0.5
rows = (scores[i, : i + 1] for i in range(n))
"""
ONE_ROW_AT_A_TIME = "rows = (k[: i + 1] @ q[i] / d**0.5 for i in range(n))\n"
FINISH = """\
for row in rows:
    weights = np.exp(row - row.max())
    print(*(weights @ v[: len(row)] / weights.sum()))
"""
TORCH_BLOCKS = """\
import torch
q, k, v = map(torch.tensor, (q, k, v))
for start in range(0, n, 64):
    end = min(start + 64, n)
    later = torch.arange(end) > torch.arange(start, end)[:, None]
    scores = (q[start:end] @ k[:end].T / d**0.5).masked_fill(later, -torch.inf)
    print(*(scores.softmax(dim=1) @ v[:end]).flatten().tolist())
"""


def run(code, only_group=None):
    package = catalog.find("flash-attention")
    tests = [test for test in package.tests() if only_group in (None, test.group)]
    source = Source("attention.py", (READ + code).encode(), LANGUAGES["python"])
    return judge(package_task(package, tests), source)


def test_full_float32_matrix_fails_by_memory_and_not_by_rounding():
    report = run(FULL_MATRIX.format(kind="float32") + FINISH)
    assert (report.verdict, report.first_failure.test.group) == (Verdict.MLE, "long")
    assert report.diagnosis.id == "full-matrix"


@pytest.mark.parametrize("kind", ["float16", "float64"])
@pytest.mark.slow
def test_longest_test_refuses_a_full_matrix(kind):
    assert run(FULL_MATRIX.format(kind=kind) + FINISH, "longest").verdict == Verdict.MLE


def test_row_by_row_numpy_is_accepted():
    assert run(ONE_ROW_AT_A_TIME + FINISH).verdict == Verdict.AC


@pytest.mark.skipif(not find_spec("torch"), reason="PyTorch is not installed")
@pytest.mark.slow
def test_blockwise_torch_is_accepted():
    assert run(TORCH_BLOCKS, "longest").verdict == Verdict.AC
