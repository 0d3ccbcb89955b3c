"""Add the faulty line to a rejected report. It is a job of its own, so that no verdict waits."""

import re
import warnings
from collections.abc import Sequence
from importlib.util import decode_source
from typing import TYPE_CHECKING, Any

from mljudge.judging.grading import Stop, grade
from mljudge.languages.python import Python
from mljudge.packages.task import Task
from mljudge.problem import SAMPLE
from mljudge.results import Report, Test, Verdict
from mljudge.runner import Source, warm
from mljudge.runner.program import FREE_SLEEP_SECONDS
from mljudge.runner.turns import AT_ONCE, AllShown, Turns
from mljudge.submissions.preparing import prepare
from mljudge.submissions.running import start
from mljudge.submissions.submission import Submission

# Loading these, with NumPy, would slow the report on a program in another language.
if TYPE_CHECKING:
    from mljudge.diagnosis.locate.findings import Finding

MOST_SOURCE_BYTES = 60_000
# With these an edited program might harm files, if nothing confines it.
_TOUCHES_FILES = re.compile(
    rb"\b(os|shutil|subprocess|pathlib|socket|save\w*|tofile|dump|open(?!\(0))\b"
)
# A starter that is not filled in, or a library that is missing: the traceback says all there is.
_UNWRITTEN = re.compile(rb"\n(NotImplementedError|ModuleNotFoundError)\b.*\n?$")


def can_locate(task: Task, source: Source, report: Report) -> bool:
    """Whether `located` has anything to look for."""
    rejected = report.verdict not in (Verdict.AC, Verdict.CE, Verdict.JE)
    # Locating runs a program many times. Only what it did on a sample may decide anything.
    samples = [one.execution for one in report.tests if one.test.group == SAMPLE]
    if any(run.asleep_seconds > FREE_SLEEP_SECONDS for run in samples):
        return False
    if any(_UNWRITTEN.search(run.stderr[-200:]) for run in samples):
        return False
    return rejected and task.package is not None and isinstance(source.language, Python)


def located(
    task: Task,
    handed_in: Source | Submission,
    report: Report,
    *,
    among: bool = False,
    **options: Any,
) -> Report:
    """The report with its location, if one is found. The other options are those of `finding`."""
    source = handed_in.source if isinstance(handed_in, Submission) else handed_in
    if not can_locate(task, source, report):
        return report
    submission = handed_in if isinstance(handed_in, Submission) else prepare(source, task, among)
    if report.kind == "program":
        submission = submission._replace(function="", libraries=())
    from mljudge.diagnosis.locate.inquiry import location_of

    try:
        found = finding(task, submission, **options)
        return report._replace(location=found and location_of(found, submission, bool(task.public)))
    except Exception:  # A traced program can write anything in place of its trace.
        return report


def finding(
    task: Task,
    submission: Submission,
    *,
    shortcuts: bool = True,
    turns: Turns = AT_ONCE,
    jobs: int | None = None,
    sandbox: bool = True,
    user: int | None = None,
) -> "Finding | None":
    """Where a submission goes wrong. It is run only on tests that are not secret."""
    source, package = submission.source, task.package
    if not (package and isinstance(source.language, Python)):
        return None
    everything = b"\n".join([source.code, *(data for _, data in source.extra)])
    unconfined = not sandbox and user is None and _TOUCHES_FILES.search(everything)
    if unconfined or len(source.code) > MOST_SOURCE_BYTES:
        return None
    from mljudge.diagnosis.locate.inquiry import find
    from mljudge.diagnosis.locate.lab import Lab

    shown = task.shown() if task.public else task
    options: dict[str, Any] = {"jobs": jobs, "sandbox": sandbox, "user": user}

    def judge(text: str, tests: Sequence[Test]) -> Report:
        edited = submission._replace(source=source._replace(code=text.encode()))
        chosen = shown._replace(tests=tests, points={test.group: 0 for test in tests})
        with start(edited, chosen, shortcuts, **options) as program:
            return grade(chosen, program, Stop.AT_FAILURE, turns=AllShown(turns))

    quiet = warnings.catch_warnings(action="ignore")
    with warm(), quiet, Lab(package, submission, turns, **options) as lab:
        return find(package, decode_source(source.code), shown.tests, lab, judge)
