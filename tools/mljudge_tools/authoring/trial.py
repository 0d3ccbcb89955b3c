"""Judge a package's own Python programs in this process, which is quick and depends on no clock."""

import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from io import StringIO

from mljudge.packages.native.solution import Solution
from mljudge.results import Test, Verdict
from mljudge.values.rules import compare


def failures(solution: Solution, tests: Iterable[Test]) -> Iterator[tuple[Test, Verdict]]:
    """Each test that the whole program fails, with WA or RE. No limit is enforced."""
    for test in tests:
        output = _output(solution, test.input())
        if output is None:
            yield test, Verdict.RE
        elif compare(output, test.answer(), solution.problem.rule):
            yield test, Verdict.WA


def _output(solution: Solution, data: bytes) -> bytes | None:
    # These programs read their input with open(0), and open nothing else.
    printed = StringIO()
    namespace = {
        "__name__": "__main__",
        "open": lambda _: StringIO(data.decode()),
        "print": partial(print, file=printed),
    }
    try:
        with warnings.catch_warnings(action="ignore"):
            exec(solution.code, namespace)
    except SystemExit as stop:
        if stop.code:
            return None
    except Exception:
        return None
    return printed.getvalue().encode()
