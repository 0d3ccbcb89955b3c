"""Try a package's own Python solutions on tests, quickly and with no clock."""

import warnings
from collections.abc import Iterable, Iterator

from mljudge.errors import JudgeError
from mljudge.judging.grading import grade
from mljudge.packages.native.package import Package
from mljudge.packages.native.solution import Solution
from mljudge.packages.task import package_task
from mljudge.results import Test, Verdict
from mljudge.runner import Program
from mljudge_tools.authoring.programs import as_source


def failures(
    package: Package, solution: Solution, tests: Iterable[Test], sandbox: bool = True
) -> Iterator[tuple[Test, Verdict]]:
    """Each test that its whole program fails, with WA or RE."""
    if solution.changes_main:
        yield from _as_program(package, solution, list(tests), sandbox)
        return
    for test in tests:
        values = package.parse(test.input())
        try:
            with warnings.catch_warnings(action="ignore"):
                output = solution.printed(values)
        except Exception:
            yield test, Verdict.RE
        else:
            if not package.check(test, output).accepted:
                yield test, Verdict.WA


def _as_program(
    package: Package, solution: Solution, tests: list[Test], sandbox: bool
) -> Iterator[tuple[Test, Verdict]]:
    """A mistake in reading or printing shows only in a process."""
    task = package_task(package, tests)._replace(package=None)
    with Program(as_source(solution), task.limits, sandbox=sandbox) as program:
        report = grade(task, program)
    if report.verdict == Verdict.JE:
        raise JudgeError(report.message)
    yield from ((one.test, one.verdict) for one in report.tests if one.verdict != Verdict.AC)
