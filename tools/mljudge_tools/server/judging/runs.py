"""Run a stored submission: on all tests, on the samples, or on its author's own input."""

from mljudge.errors import PackageError, UserError
from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.judging.locating import can_locate, located
from mljudge.packages.native.outside_tests import make_test
from mljudge.packages.task import Task
from mljudge.problem import SAMPLE
from mljudge.results import Report, Test
from mljudge.runner import Source
from mljudge.runner.turns import AllShown, Turns
from mljudge.submissions.files import source_of
from mljudge_tools.server.judging.reports import UNCHECKED
from mljudge_tools.server.models import Submission


def report_on(task: Task, submission: Submission, turns: Turns) -> Report:
    """The whole report, as organisers see it."""
    note = ""
    if submission.kind == Submission.Kind.SAMPLES:
        samples = [test for test in task.tests if test.group == SAMPLE]
        task = task._replace(tests=samples, points={SAMPLE: 0})
    elif submission.kind == Submission.Kind.INPUT:
        task, note = _on_own_input(task, submission)
    if submission.kind != Submission.Kind.GRADED:
        task, turns = task._replace(public=None), AllShown(turns)
    report = judge(
        task,
        _source(submission),
        jobs=1,  # One test at a time keeps timings fair: each core has its own worker.
        shortcuts=submission.allows_shortcuts,
        stop=Stop.GROUP_AT_LIMIT,
        turns=turns,
    )
    return report._replace(message=report.message or note)


def needs_locating(task: Task, submission: Submission, report: Report) -> bool:
    wanted = submission.wants_location and submission.kind != Submission.Kind.INPUT
    return wanted and can_locate(task, _source(submission), report)


def with_location(task: Task, submission: Submission, report: Report, turns: Turns) -> Report:
    """The report with the faulty line, if one is found. This runs no secret test."""
    rules = {"shortcuts": submission.allows_shortcuts, "jobs": 1, "turns": turns}
    return located(task, _source(submission), report, among=False, **rules)


def _source(submission: Submission) -> Source:
    return source_of(submission.filename, submission.content, submission.language)


def _on_own_input(task: Task, submission: Submission) -> tuple[Task, str]:
    """The task for the author's input, and why its output is not checked, if that needs saying."""
    data = submission.input.removesuffix("\n").encode() + b"\n"
    note = ""
    if task.package and submission.checks_input:
        try:
            test = make_test(task.package, "yours", data, "your input")._replace(group="your input")
            return task._replace(tests=[test], points={test.group: 0}), ""
        except PackageError:
            note = "The output is not checked: the reference gives no answer for this input."
        except UserError as error:
            note = f"The output is not checked, because the problem does not allow {error}"
    return task.unchecked(Test("yours", UNCHECKED, data, b"")), note
