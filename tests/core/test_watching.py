"""Watching a reference's values, as the search for corners and the check of guards do."""

import pytest

from mljudge.errors import PackageError
from mljudge.packages import catalog
from mljudge_tools.authoring.extremes import MOST_ENTRIES, trace
from mljudge_tools.authoring.probing import Probe, compiled

WIDE = """import numpy as np
def solve(x):
    for _ in range(10):
        wide = np.zeros(SIZE) + 1
    return [x] * 6
"""


def test_short_input_that_leads_to_large_arrays_is_not_watched():
    package = catalog.find("activations")
    values = package.parse(package.tests()[0].input())

    def watch(size):
        return trace(Probe(compiled(package.solution(), WIDE.replace("SIZE", str(size)))), values)

    assert watch(10).steps
    with pytest.raises(PackageError):
        watch(MOST_ENTRIES // 8)
