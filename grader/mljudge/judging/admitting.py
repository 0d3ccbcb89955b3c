"""Judge a source in the forms in which its task admits it."""

from collections.abc import Callable

from mljudge.packages.task import Task
from mljudge.results import Report, Verdict
from mljudge.runner import Source


def best_report(task: Task, source: Source, grade: Callable[[Source], Report]) -> Report:
    """The report on the first form that runs without an error, or else on the one that does best.

    Raises CompileError if the task does not admit the source.
    """
    assert task.admit
    sources, notes = task.admit(source)
    reports: list[Report] = []
    for form in sources:
        reports.insert(0, report := grade(form))
        if _verdicts(report).isdisjoint((Verdict.CE, Verdict.RE)):
            break
    report = max(reports, key=_progress)
    # A note must tell no more of secret tests than the verdict does.
    told = {report.verdict} if task.public else _verdicts(report)
    said = [note for verdict, note in notes.items() if verdict in told]
    return report._replace(notes=(*report.notes, *said))


def _verdicts(report: Report) -> set[Verdict]:
    return {report.verdict, *(result.verdict for result in report.tests)}


def _progress(report: Report) -> tuple[bool, float, int]:
    passed = sum(group.passed for group in report.groups)
    return report.verdict == Verdict.JE, report.score, passed
