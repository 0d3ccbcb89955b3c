"""Watching a reference's values, as the search for corners and the check of guards do."""

import pytest

from commands import write
from mljudge.errors import PackageError
from mljudge.packages.native.package import Package
from mljudge_tools.authoring.extremes import MOST_ENTRIES, trace
from mljudge_tools.authoring.probing import Probe

WIDE = """import numpy as np
def solve(x):
    for _ in range(10):
        wide = np.zeros(SIZE) + 1
    return x
"""


def test_short_input_that_leads_to_large_arrays_is_not_watched(small):
    def watch(size):
        write(small / "reference/solution.py", WIDE.replace("SIZE", str(size)))
        return trace(Probe(Package(str(small)).solution()), {"n": 1, "d": 1, "x": [[1.0]]})

    assert watch(10).steps
    with pytest.raises(PackageError):
        watch(MOST_ENTRIES // 8)
