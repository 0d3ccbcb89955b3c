"""Run a program on a task's tests and turn what happened into verdicts."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from enum import Enum, auto

from mljudge.errors import JudgeError
from mljudge.packages.task import Task
from mljudge.results import (
    MIB,
    Exceeded,
    Execution,
    GroupScore,
    Limits,
    Report,
    Test,
    TestResult,
    Verdict,
    tidy,
)
from mljudge.runner import CompileError, Program

KEPT_BYTES = 8 * MIB
Progress = Callable[[TestResult], None]


class Stop(Enum):
    """When to skip the remaining tests. Breaking a limit is slow, so it is never repeated much."""

    AT_FAILURE = auto()
    AT_LIMIT = auto()
    # After a broken limit, skip only the rest of that group, so that every group's score is exact.
    GROUP_AT_LIMIT = auto()


def result_of(task: Task, test: Test, execution: Execution) -> TestResult:
    """The verdict on one run, with its reason and its score."""
    if failure := _bad_ending(task.limits, execution):
        return TestResult(test, *failure, execution)
    if execution.complaint:
        return TestResult(test, Verdict.WA, execution.complaint, execution)
    judgement = task.check(test, execution.stdout)
    verdict = Verdict.AC if judgement.accepted else Verdict.WA
    return TestResult(test, verdict, judgement.message, execution, score=judgement.score)


def _bad_ending(limits: Limits, execution: Execution) -> tuple[Verdict, str] | None:
    match execution.exceeded:
        case Exceeded.CPU:
            return Verdict.TLE, f"used more than {limits.cpu_seconds:g} s of CPU time"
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
                        from mljudge.packages.native.answers import audit

                        audit(task.package, result.test)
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

    return Report(task.name, verdict, tuple(results), tuple(_groups(task, results)), message)


def _groups(task: Task, results: list[TestResult]) -> Iterator[GroupScore]:
    totals = Counter(test.group for test in task.tests)
    for name, points in task.points.items():
        ran = [result for result in results if result.test.group == name]
        passed = sum(result.verdict == Verdict.AC for result in ran)
        share = min((result.score for result in ran), default=0) if len(ran) == totals[name] else 0
        yield GroupScore(name, passed, totals[name], tidy(points * share), points)


def _results(task: Task, program: Program, stop: Stop) -> Generator[TestResult, None, None]:
    remaining = list(task.tests)
    while remaining:
        tests, remaining = remaining, []
        with closing(program.run_all(test.input_data for test in tests)) as executions:
            for at, (test, execution) in enumerate(zip(tests, executions)):
                result = result_of(task, test, execution)
                yield result
                if execution.exceeded or (stop == Stop.AT_FAILURE and result.verdict != Verdict.AC):
                    # A program that breaks a limit on a sample would do so in every group.
                    if stop == Stop.GROUP_AT_LIMIT and test.group != "sample":
                        remaining = [later for later in tests[at:] if later.group != test.group]
                    break
