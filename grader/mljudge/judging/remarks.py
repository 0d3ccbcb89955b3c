"""What a report says beyond its verdicts: how the code was judged, and the failing data by name."""

import re
from collections.abc import Mapping
from contextlib import suppress

from mljudge.errors import UserError
from mljudge.languages.python import Python
from mljudge.packages.task import Task
from mljudge.problem import SAMPLE
from mljudge.results import Report, Verdict
from mljudge.submissions.submission import Submission


def remarked(
    task: Task, submission: Submission, report: Report, takes: Mapping[str, str]
) -> Report:
    """The report with its kind, its notes, and its first failure's data by name.

    `takes` has the form in which a function got each input.
    """
    if task.package is None:
        return report
    notes = []
    if submission.function:
        forms = "" if task.public else " and ".join(sorted(set(takes.values()) - {""}))
        notes.append(f"Judged as a function: {submission.function}{forms and ', on '}{forms}.")
        if forms and report.verdict == Verdict.RE and _may_want_another(submission):
            notes.append("To get another form, annotate as list, np.ndarray or torch.Tensor.")
    elif isinstance(submission.source.language, Python):
        notes.append("Judged as a whole program.")
    taken = _shortcuts(task, report)
    if taken and not all(
        one.execution.complaint for one in report.tests if one.execution.shortcuts
    ):
        notes.append(
            f"It takes a shortcut, leaving the work to {taken[0]}. "
            "A homework or contest may refuse that."
        )
    kind = "function" if submission.function else "program"
    report = report._replace(kind=kind, notes=tuple(notes), shortcuts=taken)
    if not (failure := report.first_failure):
        return report
    from mljudge.judging.exhibits import exhibits

    with suppress(UserError):  # An input of the author's own need not be valid.
        shown = failure._replace(named=exhibits(task.package, failure, bool(submission.function)))
        return report._replace(
            tests=tuple(shown if one is failure else one for one in report.tests)
        )
    return report


def _may_want_another(submission: Submission) -> bool:
    """Whether a function got its arrays by default, and its code points to another kind."""
    code = submission.source.code
    if not code or re.search(rb": *[\w.]*(list|ndarray|NDArray|Tensor)", code):
        return False
    return submission.tensors == (b"numpy" in code)


def _shortcuts(task: Task, report: Report) -> tuple[str, ...]:
    """The shortcuts that were taken. Which ones a secret test drew would tell about that test."""
    told = [one for one in report.tests if not task.public or one.test.group == SAMPLE]
    names = tuple(dict.fromkeys(name for one in told for name in one.execution.shortcuts))
    return names or ("a library call",) * any(one.execution.shortcuts for one in report.tests)
