"""Try a package's own Python solutions on tests, quickly and with no clock."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing

from mljudge.errors import PackageError
from mljudge.judging.verdicts import result_of
from mljudge.packages.native.package import Package
from mljudge.packages.native.solution import Solution
from mljudge.packages.task import package_task
from mljudge.results import Test, Verdict
from mljudge.runner import CompileError, Program
from mljudge_tools.authoring.programs import as_source


def failures(
    package: Package, solution: Solution, tests: Iterable[Test], sandbox: bool = True
) -> Iterator[tuple[Test, Verdict]]:
    """Each test that its whole program fails, with WA or RE."""
    if solution.changes_main:
        if tests := list(tests):
            yield from program_failures(package, solution, tests, sandbox)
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


def program_failures(
    package: Package, solution: Solution, tests: list[Test], sandbox: bool
) -> Iterator[tuple[Test, Verdict]]:
    """Likewise, but always from a process: only there do reading and printing show."""
    task = package_task(package, tests)._replace(package=None)
    with (
        Program(as_source(solution), task.limits, sandbox=sandbox) as program,
        closing(program.run_all(test.input_data for test in tests)) as runs,
    ):
        try:
            for test, run in zip(tests, runs):
                if (verdict := result_of(task, test, run).verdict) != Verdict.AC:
                    yield test, verdict
                if run.exceeded:
                    break
        except CompileError as error:
            raise PackageError(f"{package.reference_folder}: {solution.name}: {error}") from None
