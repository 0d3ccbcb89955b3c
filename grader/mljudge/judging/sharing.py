"""Let a submission's tests share processes.

Starting a process costs more than most calls do. A process that holds several tests is under the
limits of one. Its failures count only in a group that a fresh process has lost with the very same
output, so no verdict or score rests on them. A sample, which is shown, never shares.
"""

import math
from collections.abc import Callable, Generator
from contextlib import closing
from itertools import groupby

from mljudge.judging.verdicts import result_of
from mljudge.packages.task import Task
from mljudge.problem import SAMPLE
from mljudge.results import Test, TestResult, Verdict
from mljudge.runner.repeating import Repeatable
from mljudge.submissions.running import Function

MAX_TESTS, MAX_BYTES = 64, 1 << 16  # In one process. A pipe holds that many bytes.


def shared(
    task: Task, program: Function | Repeatable, tests: list[Test], enough: Callable[[], bool]
) -> Generator[TestResult, None, int]:
    """Yield the results of the first tests, and return how many those are.

    `enough` is asked after each process, whose results would be lost by stopping sooner.
    """
    # A program goes on after a failure, so each of its groups needs a fresh start.
    parts = groupby(tests, lambda test: isinstance(program, Repeatable) and test.group)
    batches, done = [batch for _, part in parts for batch in _batches(list(part))], 0
    lost: set[str] = set()
    inputs = [[test.input_data for test in batch] for batch in batches]
    with closing(program.run_shared(inputs)) as runs:
        for batch, executions in zip(batches, runs):
            for test, execution in zip(batch, executions):
                result = result_of(task, test, execution)
                settled = result.verdict == Verdict.AC or len(batch) == 1 or test.group in lost
                if not settled:
                    # A function's module keeps its variables from one test to the next.
                    if isinstance(program, Function):
                        return done
                    result = result_of(task, test, program.run(test.input_data))
                    settled = (
                        result.verdict == Verdict.WA and result.execution.stdout == execution.stdout
                    )
                    if settled and not result.score:
                        lost.add(test.group)
                done += 1
                yield result
                if not settled:
                    return done
            if len(executions) < len(batch) or enough():
                break
    return done


def _batches(tests: list[Test]) -> list[list[Test]]:
    batches: list[list[Test]] = []
    # Batches of even length end together.
    room, most = 0, math.ceil(len(tests) / math.ceil(len(tests) / MAX_TESTS))
    for test in tests:
        size = test.size
        if test.group == SAMPLE or size >= room or len(batches[-1]) == most:
            batches.append([])
            room = 0 if test.group == SAMPLE else MAX_BYTES
        batches[-1].append(test)
        room -= size
    return batches
