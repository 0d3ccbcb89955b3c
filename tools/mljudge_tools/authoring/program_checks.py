"""Checks that judge a package's right and wrong solutions for real."""

from collections.abc import Iterator

from mljudge.errors import JudgeError
from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.languages import is_installed
from mljudge.packages.native.package import Package
from mljudge.packages.task import Task
from mljudge.problem import Mistake
from mljudge.results import Report, Verdict
from mljudge.runner import Source
from mljudge.views.summary import time_used
from mljudge.views.text import excerpt, seconds
from mljudge_tools.authoring.findings import Check
from mljudge_tools.authoring.programs import as_source, right_sources
from mljudge_tools.authoring.trial import failures

TIME_FACTOR = 3
CATCHERS = 2


def _judge(task: Task, source: Source, jobs: int | None, sandbox: bool) -> Report:
    report = judge(task, source, jobs=jobs, sandbox=sandbox, stop=Stop.GROUP_AT_LIMIT)
    if report.verdict == Verdict.JE:
        raise JudgeError(report.message)
    return report


def _outcome(report: Report) -> str:
    if failure := report.first_failure:
        stderr = excerpt(failure.execution.stderr, lines=1, tail=True).removeprefix("...\n")
        return f"{report.verdict} on {failure.test.name}: {stderr or failure.message}"
    return f"{report.verdict} {report.message}".strip()


def check_right(package: Package, task: Task, jobs: int | None, sandbox: bool) -> Check:
    """Each right solution is accepted, within a third of the time limit."""
    faults, times = [], {}
    for source in right_sources(package):
        if not is_installed(source.language):
            continue
        report = _judge(task, source, jobs, sandbox)
        slowest = max((time_used(result.execution) for result in report.tests), default=0)
        times[source.name] = slowest
        if report.verdict != Verdict.AC:
            faults.append(f"{source.name} gets {_outcome(report)}")
        elif slowest * TIME_FACTOR > task.limits.cpu_seconds:
            faults.append(
                f"{source.name} takes {seconds(slowest)}, so the time limit of "
                f"{task.limits.cpu_seconds:g} s is under {TIME_FACTOR} times that"
            )
    note = ", ".join(f"{name} {seconds(time)}" for name, time in times.items())
    return Check("right solutions", f"accepted: {note}", faults)


def check_mistakes(
    package: Package, task: Task, jobs: int | None, sandbox: bool, catches: dict[str, Report]
) -> Check:
    """Each known mistake is caught and diagnosed as itself. Its report goes into `catches`."""
    faults, gaps = [], []
    for mistake in package.mistakes:
        source = as_source(package.wrong_solution(mistake))
        report = catches[mistake.id] = _judge(task, source, jobs, sandbox)
        faults += [f"{mistake.id} {fault}" for fault in _mistake_faults(mistake, report)]
        if sum(result.verdict != Verdict.AC for result in report.tests) < CATCHERS:
            gaps.append(f"{mistake.id} is caught by only 1 test")
        if mistake.on_plain and not any(
            failures(package, package.wrong_solution(mistake.portable), task.tests, sandbox)
        ):
            faults.append(f"{mistake.id} is accepted as it is made in plain.py")
    if not package.mistakes:
        gaps.append(f"{package.reference_path('mistakes')}: it lists no mistakes")
    each = f"each caught by {CATCHERS} or more tests and diagnosed as itself"
    if inherited := len(package.inherited_mistakes):
        each += f"; {inherited} more are inherited from its parts"
    return Check("mistakes", f"{len(package.mistakes)}, {each}", faults, gaps=gaps)


def _mistake_faults(mistake: Mistake, report: Report) -> Iterator[str]:
    failed = [result for result in report.tests if result.verdict != Verdict.AC]
    wanted = [mistake.verdict] if mistake.verdict else [Verdict.WA, Verdict.RE]
    if report.verdict not in wanted:
        yield f"should get {' or '.join(wanted)}, but gets {_outcome(report)}"
        return
    if len(failed) == len(report.tests) and all(result.verdict == Verdict.RE for result in failed):
        yield f"only ever crashes: {_outcome(report)}"
    if mistake.only_group and (stray := [r for r in failed if r.test.group != mistake.only_group]):
        yield f"should fail only group '{mistake.only_group}', but fails {stray[0].test.name}"
    named = report.diagnosis.id if report.diagnosis else "nothing"
    if named != mistake.id and len(failed) >= CATCHERS:
        yield " ".join([f"is diagnosed as {named}.", *report.observations])
