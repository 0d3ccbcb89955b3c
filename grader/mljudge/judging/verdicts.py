"""Turn what happened in one run into a verdict."""

from mljudge.packages.task import Ruling, Task
from mljudge.results import MIB, Exceeded, Execution, Limits, Test, TestResult, Verdict


def result_of(task: Task, test: Test, run: Execution, ruling: Ruling | None = None) -> TestResult:
    """The verdict on one run, with its reason and its score. A referee's run brings a `ruling`."""
    if failure := _bad_ending(task.limits, run):
        return TestResult(test, *failure, run)
    if ruling and ruling.fault is None:
        return TestResult(test, Verdict.AC, "", run, score=ruling.share, points=ruling.points)
    if ruling or run.complaint:
        return TestResult(test, Verdict.WA, (ruling and ruling.fault) or run.complaint, run)
    judgement = task.check(test, run.stdout)
    verdict = Verdict.AC if judgement.accepted else Verdict.WA
    return TestResult(test, verdict, judgement.message, run, score=judgement.score)


def _bad_ending(limits: Limits, execution: Execution) -> tuple[Verdict, str] | None:
    match execution.exceeded:
        case Exceeded.CPU:
            return Verdict.TLE, f"used more than {limits.cpu_seconds:g} s of CPU time"
        case Exceeded.WALL if execution.conversation is not None:
            waited = f"still waiting after {limits.wall_seconds:g} s"
            return Verdict.TLE, f"{waited}; flush the output before reading the reply"
        case Exceeded.WALL:
            return Verdict.TLE, f"still waiting after {limits.wall_seconds:g} s of wall-clock time"
        case Exceeded.SLEEP:
            return Verdict.TLE, "slept or waited too long, over this test and the earlier ones"
        case Exceeded.MEMORY:
            return Verdict.MLE, f"needed more than {limits.memory_bytes / MIB:g} MiB of memory"
        case Exceeded.OUTPUT:
            return Verdict.OLE, f"printed more than {limits.output_bytes / MIB:g} MiB"
    if execution.exit_status < 0:
        import signal

        number = -execution.exit_status
        return Verdict.RE, f"ended by signal {number} ({signal.strsignal(number)})"
    if execution.exit_status:
        return Verdict.RE, f"exited with status {execution.exit_status}"
    return None
