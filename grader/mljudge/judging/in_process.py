"""Judge a function that lives in this process."""

from collections.abc import Callable
from typing import Any, cast

from mljudge.judging import explained
from mljudge.judging.grading import grade
from mljudge.judging.remarks import remarked
from mljudge.packages.task import Task
from mljudge.results import Report
from mljudge.runner import Program
from mljudge.submissions.live import LiveFunction, submission_of

UNLIMITED = "It ran in your own process, so the limits on time and memory were not applied."


def judge_function(
    task: Task, function: Callable[..., Any], shortcuts: bool, on_verdict: Callable[[Report], None]
) -> Report:
    """The report on a function. `on_verdict` gets it first, before the faulty line is looked for.

    The task must have a declared problem.
    """
    assert task.package
    with LiveFunction(function, task.package, shortcuts) as live:
        report = grade(task, cast(Program, live))
    submission = submission_of(function, task, with_source=report.first_failure is not None)
    report = explained(task, submission, remarked(task, submission, report, live.takes), shortcuts)
    on_verdict(report := report._replace(notes=(*report.notes, UNLIMITED)))
    if submission.source.code:
        from mljudge.judging.locating import located
        from mljudge.runner.availability import sandbox_fault

        report = located(task, submission, report, shortcuts=shortcuts, sandbox=not sandbox_fault())
    return report
