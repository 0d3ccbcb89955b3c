"""Draw secret tests, and prove that they still catch every known mistake."""

from collections.abc import Iterator

from mljudge.errors import JudgeError, PackageError
from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.packages.native.package import Package
from mljudge.packages.task import package_task
from mljudge.problem import Mistake
from mljudge.results import Test, Verdict
from mljudge_tools.authoring.generation import planned_tests
from mljudge_tools.authoring.programs import as_source
from mljudge_tools.authoring.trial import failures

DRAWS = 10


class Unsound(PackageError):
    """The tests do not tell the right solutions from the known mistakes."""


def proven_tests(package: Package, seed: str | None, sandbox: bool = True) -> list[Test]:
    """The first sound set drawn from a seed, or the stored tests if it is None."""
    for tests in _candidates(package, seed):
        fault = next(_faults(package, tests, sandbox), None)
        if fault is None:
            return tests
    tried = "the stored tests" if seed is None else f"the last of {DRAWS} unsound sets of tests"
    raise Unsound(f"{package.slug}: on {tried}, {fault}; see `judge validate`")


def _candidates(package: Package, seed: str | None) -> Iterator[list[Test]]:
    if seed is None:
        yield package.tests()
        return
    for draw in range(DRAWS):
        yield list(planned_tests(package, f"{seed}/{draw}"))


def _faults(package: Package, tests: list[Test], sandbox: bool) -> Iterator[str]:
    for name in package.solution_names():
        if not (solution := package.solution(name)).uses_numpy:
            for test, verdict in failures(package, solution, tests, sandbox):
                yield f"{name}.py gets {verdict} on {test.name}"
    for mistake in package.mistakes:
        program = package.wrong_solution(mistake)
        inside = [test for test in tests if mistake.only_group in (None, test.group)]
        outside = [test for test in tests if mistake.only_group not in (None, test.group)]
        if mistake.verdict:
            caught = _breaks_limit(package, mistake, inside, sandbox)
        else:
            caught = any(failures(package, program, inside, sandbox))
            for test, _ in failures(package, program, outside, sandbox):
                yield f"mistake '{mistake.id}' fails {test.name}, outside '{mistake.only_group}'"
        if not caught:
            yield f"mistake '{mistake.id}' is not caught"


def _breaks_limit(package: Package, mistake: Mistake, tests: list[Test], sandbox: bool) -> bool:
    # The largest input is the likeliest to break a limit. Without a package there is no diagnosis.
    largest_first = sorted(tests, key=lambda test: -len(test.input()))
    task = package_task(package, largest_first)._replace(package=None)
    source = as_source(package.wrong_solution(mistake))
    report = judge(task, source, jobs=1, sandbox=sandbox, stop=Stop.AT_FAILURE)
    if report.verdict == Verdict.JE:
        raise JudgeError(report.message)
    return report.verdict == mistake.verdict
