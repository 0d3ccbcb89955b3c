"""Judge a submission from start to finish. Every interface calls this."""

from mljudge.judging.grading import Progress, Stop, grade
from mljudge.packages.task import Task
from mljudge.results import Report, Verdict
from mljudge.runner import Program, Source


def judge(
    task: Task,
    source: Source,
    *,
    jobs: int | None = None,
    sandbox: bool = True,
    stop: Stop = Stop.AT_LIMIT,
    progress: Progress | None = None,
) -> Report:
    """Run a source on a task's tests, and say why it fails if it does."""
    with Program(source, task.limits, jobs=jobs, sandbox=sandbox) as program:
        report = grade(task, program, stop, progress)
    if task.full_limits and any(result.verdict == Verdict.TLE for result in report.tests):
        full = task.settled()
        if full.limits != task.limits:
            return judge(full, source, jobs=jobs, sandbox=sandbox, stop=stop)
    return explained(task, source, report)


def explained(task: Task, source: Source, report: Report) -> Report:
    """The report with its diagnosis. The verdicts stand even if that cannot be made."""
    if report.verdict in (Verdict.AC, Verdict.JE):
        return report
    from mljudge.diagnosis import diagnose

    try:
        return diagnose(task, source, report)
    except Exception as error:
        return report._replace(observations=(f"No diagnosis could be made: {error}",))
