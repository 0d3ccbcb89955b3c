"""Run a program on a task's tests and turn what happened into verdicts."""

from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from enum import Enum, auto

from mljudge.errors import JudgeError
from mljudge.results import MIB, Exceeded, Execution, GroupScore, Report, Test, TestResult, Verdict
from mljudge.runner import CompileError, Program
from mljudge.task import Task

KEPT_BYTES = 8 * MIB
Progress = Callable[[TestResult], None]


class Stop(Enum):
    """When to skip the remaining tests. Breaking a limit is slow, so it is never repeated much."""

    AT_FAILURE = auto()
    AT_LIMIT = auto()
    # After a broken limit, skip only the rest of that group, so that every group's score is exact.
    GROUP_AT_LIMIT = auto()


def verdict_of(task: Task, test: Test, execution: Execution) -> tuple[Verdict, str]:
    """The verdict on one run, and the reason for it."""
    limits = task.limits
    match execution.exceeded:
        case Exceeded.CPU:
            return Verdict.TLE, f"used more than {limits.cpu_seconds:g} s of CPU time"
        case Exceeded.WALL:
            return Verdict.TLE, f"still waiting after {limits.wall_seconds:g} s of wall-clock time"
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
    fault = task.check(test, execution.stdout)
    return (Verdict.AC, "") if fault is None else (Verdict.WA, fault)


def grade(
    task: Task, program: Program, stop: Stop = Stop.AT_LIMIT, progress: Progress | None = None
) -> Report:
    """The report on a program. It does not depend on how many tests run at once."""
    results: list[TestResult] = []
    verdict, message = Verdict.AC, ""
    room = KEPT_BYTES
    try:
        with closing(_results(task, program, stop)) as stream:
            for result in stream:
                room -= len(result.execution.stdout) + len(result.execution.stderr)
                if verdict == Verdict.AC and result.verdict != Verdict.AC:
                    verdict = result.verdict
                    if task.package:
                        task.package.audit(result.test)
                elif room < 0:
                    execution = result.execution._replace(stdout=b"", stderr=b"")
                    result = result._replace(execution=execution, kept=False)
                results.append(result)
                if progress:
                    progress(result)
    except CompileError as error:
        verdict, message = Verdict.CE, str(error)
    except JudgeError as error:
        verdict, message = Verdict.JE, str(error)

    totals = Counter(test.group for test in task.tests)
    passed = Counter(result.test.group for result in results if result.verdict == Verdict.AC)
    groups = tuple(
        GroupScore(
            name, passed[name], totals[name], points * (passed[name] == totals[name]), points
        )
        for name, points in task.points.items()
    )
    return Report(task.name, verdict, tuple(results), groups, message)


def _results(task: Task, program: Program, stop: Stop) -> Generator[TestResult, None, None]:
    remaining = list(task.tests)
    while remaining:
        tests, remaining = remaining, []
        with closing(program.run_all(test.input_data for test in tests)) as executions:
            for at, (test, execution) in enumerate(zip(tests, executions)):
                verdict, message = verdict_of(task, test, execution)
                yield TestResult(test, verdict, message, execution)
                if execution.exceeded or (stop == Stop.AT_FAILURE and verdict != Verdict.AC):
                    # A program that breaks a limit on a sample would do so in every group.
                    if stop == Stop.GROUP_AT_LIMIT and test.group != "sample":
                        remaining = [later for later in tests[at:] if later.group != test.group]
                    break
