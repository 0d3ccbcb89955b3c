"""Judge one stored submission, in a way that is safe to repeat."""

import logging

from django.db import Error as DatabaseError
from django.db.models import F

from mljudge.errors import PackageError, UserError
from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.languages import LANGUAGES
from mljudge.packages.native.outside_tests import make_test
from mljudge.packages.task import Task
from mljudge.problem import SAMPLE
from mljudge.results import Report, Test, Verdict
from mljudge.runner import Source
from mljudge.values.judgement import RIGHT
from mljudge_tools.server.judging import reports
from mljudge_tools.server.models import Submission
from mljudge_tools.server.problems.tasks import OpenTasks

# A submission that brings down every worker that takes it must not go round for ever.
MAX_ATTEMPTS = 10

log = logging.getLogger(__name__)


def judge_submission(tasks: OpenTasks, number: int, round: int) -> None:
    """Give a submission its verdict for a round, unless it has one. Raises database errors."""
    waiting = Submission.objects.filter(pk=number, rejudges=round, pending=True)
    waiting.update(attempts=F("attempts") + 1)
    submission = waiting.defer("report").first()
    if submission is None:
        return
    trial = submission.kind != Submission.Kind.GRADED
    try:
        if submission.attempts > MAX_ATTEMPTS:
            raise RuntimeError(f"judging was cut short {MAX_ATTEMPTS} times")
        report = _report(tasks.task(submission.problem_id), submission)
        stored = reports.pack(report, every_output=trial)
    except DatabaseError:
        raise
    except Exception as error:
        log.exception("Submission %d could not be judged", number)
        report = Report("", Verdict.JE, (), (), f"{type(error).__name__}: {error}")
        stored = reports.pack(report)
    # A judge error may only mean that this worker is being stopped, so it is tried once more.
    if report.verdict == Verdict.JE and submission.attempts == 1:
        return
    if report.verdict == Verdict.JE and submission.verdict not in ("", Verdict.JE):
        waiting.update(pending=False, rejudge_error=report.message or report.verdict.meaning)
        return
    waiting.update(
        pending=False,
        verdict=report.verdict,
        score=report.score,
        max_score=report.max_score,
        diagnosis=report.diagnosis.id[:200] if report.diagnosis else "",
        report=stored,
        rejudge_error="",
    )


def _report(task: Task, submission: Submission) -> Report:
    source = Source(submission.filename, submission.content, LANGUAGES[submission.language])
    note = ""
    if submission.kind == Submission.Kind.SAMPLES:
        samples = [test for test in task.tests if test.group == SAMPLE]
        task = task._replace(tests=samples, points={SAMPLE: 0})
    elif submission.kind == Submission.Kind.INPUT:
        task, note = _on_own_input(task, submission)
    # One test at a time keeps timings fair: each core has its own worker.
    report = judge(task, source, jobs=1, sandbox=True, stop=Stop.GROUP_AT_LIMIT)
    return report._replace(message=report.message or note)


def _on_own_input(task: Task, submission: Submission) -> tuple[Task, str]:
    """The task for the author's input, and why its output is not checked, if that needs saying."""
    data = submission.input.removesuffix("\n").encode() + b"\n"
    note = ""
    # In a contest the reference answers no questions.
    if task.package and submission.checks_input:
        try:
            test = make_test(task.package, "yours", data, "your input")._replace(group="your input")
            return task._replace(tests=[test], points={test.group: 0}), ""
        except PackageError:
            note = "The output is not checked: the reference gives no answer for this input."
        except UserError as error:
            note = f"The output is not checked, because the problem does not allow {error}"
    test = Test("yours", reports.UNCHECKED, data, b"")
    return Task(
        task.name, task.title, task.limits, [test], {reports.UNCHECKED: 0}, lambda *_: RIGHT
    ), note
