"""Prove a package fit to publish, and draw secret tests that still catch every known mistake."""

import os
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from mljudge.errors import JudgeError, PackageError
from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.languages import is_installed
from mljudge.packages import catalog
from mljudge.packages.native.contents import entry_of, files_of
from mljudge.packages.native.package import Package
from mljudge.packages.task import Task, package_task
from mljudge.problem import SAMPLE, Mistake
from mljudge.results import Report, Test, Verdict
from mljudge.runner import Source
from mljudge_tools.authoring.generation import planned_tests
from mljudge_tools.authoring.programs import as_source, right_sources
from mljudge_tools.authoring.stored import staleness
from mljudge_tools.authoring.trial import failures
from mljudge_tools.writing import add_files

DRAWS = 10


class Unsound(PackageError):
    """The package contradicts itself, or its tests do not catch its known mistakes."""


def proven_tests(package: Package, seed: str | None, sandbox: bool = True) -> list[Test]:
    """The first sound set drawn from a seed, or the stored tests if it is None."""
    # A site's copy has no stored tests; they were checked when the copy was made.
    if os.path.isdir(package.tests_folder):
        for flaw in _stored_faults(package, seed is None, sandbox):
            raise Unsound(f"{package.slug}: {flaw}")
    disagreements = 0
    for tests in _candidates(package, seed):
        # A drawn test's answer is the reference's own.
        fault = next(_disagreements(package, package.solution_names()[1:], tests, sandbox), None)
        disagreements += fault is not None
        fault = fault or next(_mistake_faults(package, tests, sandbox), None)
        if fault is None:
            return tests
        # Once may be an ill-conditioned test. Drawing on until they agree would hide a fault.
        if disagreements > 1:
            break
    tried = "the stored tests" if seed is None else "the last of several sets of new tests"
    raise Unsound(f"{package.slug}: on {tried}, {fault}; see `judge validate`")


def public_tests(package: Package, secret: Iterable[Test]) -> list[Test]:
    """Tests of which anything may be told: the samples, and others that no secret test repeats."""
    hidden = {test.input() for test in secret}
    drawn = planned_tests(package, "public")
    return [test for test in drawn if test.group == SAMPLE or test.input() not in hidden]


def _candidates(package: Package, seed: str | None) -> Iterator[list[Test]]:
    if seed is None:
        yield package.tests()
        return
    for draw in range(DRAWS):
        yield list(planned_tests(package, f"{seed}/{draw}"))


def _stored_faults(package: Package, published: bool, sandbox: bool) -> Iterator[str]:
    """What is wrong with the statement and the stored tests, which its samples are among."""
    # A site's workers never come here, and are spared the Markdown parser.
    from mljudge.packages.markdown import image_names
    from mljudge.packages.native.statement import statement_of

    statement, tests = statement_of(package), package.tests()
    # Bundled problems are proven before each release, so only what is to be published is tried.
    if (ours := catalog.is_bundled(package)) and not published:
        tests = [test for test in tests if test.group == SAMPLE]
    for name in image_names(statement.markdown(editorial=True)):
        if name not in statement.images and "://" not in name:
            yield f"statement.md shows {name}, which is no image in the problem's folder"
    for test in tests:
        package.parse(test.input(), str(test.input_data))
    for test, _ in failures(package, package.solution(), tests, sandbox):
        yield f"the reference does not give the stored answer of {test.name}; run `judge gen`"
    for test, drawn in zip(
        (test for test in tests if test.group == SAMPLE), planned_tests(package)
    ):
        if test.input().split() != drawn.input().split():
            yield f"{test.input_data!s}: {staleness(package, drawn)}"
    if not ours:
        yield from _own_faults(package, tests)
        for fault in _other_opinions(package, tests, sandbox):
            yield f"on the stored tests, {fault}; see `judge validate`"


def _own_faults(package: Package, tests: list[Test]) -> Iterator[str]:
    """What the package's laws, its checker and a copy of it show to be wrong."""
    from mljudge_tools.authoring.data_checks import check_checker
    from mljudge_tools.authoring.reference_checks import check_properties

    parsed = [(test, package.parse(test.input())) for test in tests]
    for check in filter(None, [check_properties(package, parsed), check_checker(package, parsed)]):
        yield from check.faults
    with TemporaryDirectory() as folder:
        files = ((place, Path(path).read_bytes()) for place, path in files_of(package).items())
        add_files(Path(folder), files)
        try:
            Package(os.path.join(folder, entry_of(package))).solution().truth(parsed[0][1])
        except PackageError as error:
            cause = str(error).replace(folder + os.sep, "")
            yield f"a copy holds no file that is hidden or outside its folder, and fails: {cause}"


def _other_opinions(package: Package, tests: list[Test], sandbox: bool) -> Iterator[str]:
    yield from _disagreements(package, package.solution_names()[1:], tests, sandbox)
    if os.path.isfile(package.reference_path("oracle")):
        yield from _oracle_faults(package, tests, sandbox)
    task = package_task(package, tests)._replace(package=None)
    for source in right_sources(package):
        if source.language.name != "python" and is_installed(source.language):
            report = _judged(task, source, sandbox)
            # Whether it is quick enough depends on the host.
            if report.verdict not in (Verdict.AC, Verdict.TLE):
                yield f"{source.name} gets {report.verdict}"


def _oracle_faults(package: Package, tests: list[Test], sandbox: bool) -> Iterator[str]:
    from mljudge_tools.authoring.reference_checks import has_only_loss, prove_gradients

    if not all(map(find_spec, package.solution("oracle").listing.libraries)):
        return
    if not has_only_loss(package):
        yield from _disagreements(package, ["oracle"], tests, sandbox)
    if "loss" in package.solution("oracle").namespace:
        faults: list[str] = []
        prove_gradients(package, [(test, package.parse(test.input())) for test in tests], faults)
        yield from faults


def _disagreements(
    package: Package, names: list[str], tests: list[Test], sandbox: bool
) -> Iterator[str]:
    for name in names:
        solution = package.solution(name)
        if all(map(find_spec, solution.listing.libraries)):
            for test, verdict in failures(package, solution, tests, sandbox):
                yield f"{name}.py gets {verdict} on {test.name}"


def _mistake_faults(package: Package, tests: list[Test], sandbox: bool) -> Iterator[str]:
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
    return _judged(task, source, sandbox).verdict == mistake.verdict


def _judged(task: Task, source: Source, sandbox: bool) -> Report:
    report = judge(task, source, jobs=1, sandbox=sandbox, stop=Stop.AT_FAILURE)
    if report.verdict == Verdict.JE:
        raise JudgeError(report.message)
    return report
