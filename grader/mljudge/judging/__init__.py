"""Judge a submission from start to finish. Every interface calls this."""

from collections.abc import Callable, Sequence

from mljudge.judging.grading import Stop, grade
from mljudge.judging.remarks import remarked
from mljudge.judging.trial import Progress
from mljudge.packages.task import Task
from mljudge.results import UNCONFINED, GroupScore, Report, TestResult, Verdict
from mljudge.runner import CompileError, Source
from mljudge.runner.turns import AT_ONCE, Turns
from mljudge.submissions.preparing import may_be_program, prepare
from mljudge.submissions.running import start, takes_of
from mljudge.submissions.submission import Submission


def judge(
    task: Task,
    source: Source,
    *,
    jobs: int | None = None,
    sandbox: bool = True,
    user: int | None = None,
    shortcuts: bool = True,
    among: bool = False,
    stop: Stop = Stop.AT_LIMIT,
    progress: Progress | None = None,
    turns: Turns = AT_ONCE,
) -> Report:
    """Run a hand-in on a task's tests, and say why it fails if it does.

    Unless `shortcuts`, a run that calls one of the problem's shortcuts is a wrong answer. `among`
    says that the hand-in is for a homework, of which this task is one problem.
    """

    def graded(task: Task, submission: Submission, stop: Stop) -> Report:
        if task.admit is None:
            return run(task, submission, stop)
        from mljudge.judging.admitting import best_report

        return best_report(
            task, submission.source, lambda form: run(task, submission._replace(source=form), stop)
        )

    def run(task: Task, submission: Submission, stop: Stop) -> Report:
        with start(submission, task, shortcuts, jobs=jobs, sandbox=sandbox, user=user) as program:
            report = grade(task, program, stop, progress, turns)
        report = remarked(task, submission, report, takes_of(program))
        return report if sandbox or user else report._replace(notes=(*report.notes, UNCONFINED))

    try:
        submission = prepare(source, task, among)
        report = graded(task, submission, stop)
    except CompileError as error:
        groups = [GroupScore(name, 0, 0, 0, points) for name, points in task.points.items()]
        return Report(task.name, Verdict.CE, (), tuple(groups), str(error))
    if report.verdict != Verdict.AC and may_be_program(submission):
        whole = Submission(submission.source)
        if (as_program := graded(task, whole, Stop.AT_FAILURE)).verdict == Verdict.AC:
            return as_program
    if task.full_limits and any(result.verdict == Verdict.TLE for result in report.tests):
        full = task.settled()
        if full.limits != task.limits:
            task, report = full, graded(full, submission, stop)
    return explained(
        task, submission, report, shortcuts, lambda: graded(task.shown(), submission, stop).tests
    )


def explained(
    task: Task,
    submission: Submission,
    report: Report,
    shortcuts: bool = True,
    on_public: Callable[[], Sequence[TestResult]] | None = None,
) -> Report:
    """The report with its diagnosis. The verdicts stand even if that cannot be made."""
    if report.verdict in (Verdict.AC, Verdict.JE):
        return report
    from mljudge.diagnosis import calls, diagnose, doubling

    if report.shortcuts and not shortcuts:
        return report._replace(diagnosis=calls.refused_shortcut(report))
    try:
        if (printed := calls.as_printed(task, report)).first_failure or not report.tests:
            report = diagnose(task, submission.source, printed, on_public)._replace(
                tests=report.tests
            )
        if task.package is None:
            return report
        return doubling.with_line(submission, calls.with_signature(task.package, report))
    except Exception as error:
        return report._replace(observations=(f"No diagnosis could be made: {error}",))
