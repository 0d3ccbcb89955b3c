"""A submission's result as one visitor sees it. Pages and the API show nothing else."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from mljudge.results import Report, Verdict, tidy
from mljudge.views.summary import evidence
from mljudge_tools.server.judging import reports
from mljudge_tools.server.models import Feedback, Submission
from mljudge_tools.server.rounds.access import Access


class Outcome(NamedTuple):
    """`ran_only` marks a run that ended well but whose output was not checked.

    `outputs` holds labelled excerpts of a trial run that the report, which dwells on failures,
    leaves out.
    """

    report: Report
    score: float | None
    ran_only: bool
    outputs: list[tuple[str, str]]
    locating: bool


def outcome_of(access: Access, submission: Submission) -> Outcome | None:
    """None until the submission is judged."""
    if submission.pending or submission.report is None:
        return None
    trial = submission.kind != Submission.Kind.GRADED
    report = reports.unpack(submission.report)
    if (scale := access.scale(submission)) != 1:
        report = _scaled(report, scale)
    feedback = access.feedback(submission.round, submission.problem_id)
    if not access.staff:
        report = reports.redact(report, feedback, public=trial)
    outputs = []
    ran_only = False
    if trial and report.verdict == Verdict.AC:
        for result in report.tests:
            ran_only = result.test.group == reports.UNCHECKED
            # All the data that a wrong answer would show.
            for label, text in evidence(result._replace(verdict=Verdict.WA), 40, 2500):
                if not (ran_only and label == "expected"):
                    outputs.append(("Output" if label == "got" else label.capitalize(), text))
    locating = submission.locating and feedback == Feedback.LINE
    return Outcome(report, access.score(submission), ran_only, outputs, locating)


def _scaled(report: Report, scale: float) -> Report:
    """The report in a round's points. Running totals are rounded, so that the groups add up."""

    def parts(numbers: list[float]) -> list[float]:
        totals = [tidy(total * scale) for total in accumulate(numbers, initial=0)]
        return [tidy(after - before) for before, after in pairwise(totals)]

    scores = parts([group.score for group in report.groups])
    points = parts([group.points for group in report.groups])
    groups = zip(report.groups, scores, points)
    return report._replace(groups=tuple(one._replace(score=s, points=p) for one, s, p in groups))
