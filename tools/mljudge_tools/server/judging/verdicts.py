"""Do a job from the queue, in a way that is safe to repeat."""

import logging
import time
from typing import Any

from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection
from django.db.models import F

from mljudge.packages.task import Task
from mljudge.results import Report, Verdict
from mljudge.views.text import excerpt
from mljudge_tools.server.judging import reports, runs
from mljudge_tools.server.judging.jobs import Job, Work
from mljudge_tools.server.judging.turns import MachineTurns
from mljudge_tools.server.models import Bundle, Submission
from mljudge_tools.server.problems.tasks import OpenTasks

# The pause after a judge error doubles each time, so this many tries span half an hour. Nor must a
# submission that brings down every worker that takes it go round for ever.
MAX_ATTEMPTS = 12

log = logging.getLogger(__name__)


class Judge:
    """One worker's state. Database errors pass through, and leave the work undone."""

    def __init__(self) -> None:
        self.tasks, self._turns = OpenTasks(), MachineTurns()

    def do(self, job: Job) -> bool:
        """Do a job unless it is done or out of date. Tell whether it leaves a line to locate."""
        if job.work == Work.DRAW:
            self._draw(job.number)
            return False
        state = "pending" if job.work == Work.JUDGE else "locating"
        row = Submission.objects.filter(pk=job.number, rejudges=job.rejudges, **{state: True})
        row.update(attempts=F("attempts") + 1)
        if found := row.select_related("round").first():
            if job.work == Work.JUDGE:
                return self._judge(found)
            self._locate(found)
        return False

    def _judge(self, submission: Submission) -> bool:
        """Give a verdict, and say whether a faulty line is to be looked for."""
        try:
            task = self._task(submission)
            report = runs.report_on(task, submission, self._turns)
            locating = runs.needs_locating(task, submission, report)
        except DatabaseError:
            raise
        except Exception as error:
            log.exception("%s could not be judged", submission)
            report, locating = (
                Report("", Verdict.JE, (), (), f"{type(error).__name__}: {error}"),
                False,
            )
        _store_verdict(submission, report, locating)
        return locating

    def _locate(self, submission: Submission) -> None:
        stored = submission.report
        try:
            report = reports.unpack(stored or b"")
            report = runs.with_location(self._task(submission), submission, report, self._turns)
            stored = reports.pack(report, every_output=True)
        except DatabaseError:
            raise
        except Exception:
            log.exception("The faulty line of %s could not be looked for", submission)
        _store(submission, {"locating": False, "report": stored})

    def _task(self, submission: Submission) -> Task:
        if submission.attempts > MAX_ATTEMPTS:
            raise RuntimeError(f"judging was cut short {MAX_ATTEMPTS} times")
        return self.tasks.task(submission.problem_id)

    def _draw(self, problem: int) -> None:
        try:
            self.tasks.task(problem)
        except Exception:
            log.exception("The tests of problem %d could not be drawn", problem)
        Bundle.objects.filter(pk=problem).update(wanted=False)


def _store_verdict(submission: Submission, report: Report, locating: bool) -> None:
    fields: dict[str, Any] = {"pending": False, "locating": locating}
    failed = report.verdict == Verdict.JE
    if failed and submission.attempts == 1:
        return  # It may only mean that this worker is being stopped, so nobody is told yet.
    if failed and submission.attempts < MAX_ATTEMPTS:
        fields["retry_at"] = time.time() + 2 ** (submission.attempts - 1)
    if failed and submission.verdict not in ("", Verdict.JE):
        fields["rejudge_error"] = excerpt(report.message, 40, 500) or report.verdict.meaning
    else:
        fields |= {
            "verdict": report.verdict,
            "score": report.score,
            "max_score": report.max_score,
            "diagnosis": report.diagnosis.id[:200] if report.diagnosis else "",
            "report": reports.pack(report, every_output=submission.kind != Submission.Kind.GRADED),
            "rejudge_error": "",
        }
    _store(submission, fields)


def _store(submission: Submission, fields: dict[str, Any]) -> None:
    """Write a result unless it is out of date, however long the disk is full or the server away."""
    same = Submission.objects.filter(
        pk=submission.pk, rejudges=submission.rejudges, pending=submission.pending
    )
    while True:
        try:
            same.update(**fields)
            return
        except (OperationalError, InterfaceError) as error:
            log.warning("The result of %s is not stored yet: %s", submission, error)
            connection.close()
            time.sleep(1)
