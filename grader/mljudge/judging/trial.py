"""Run a program on the tests whose results are asked for, and on no others for long."""

from collections import deque
from collections.abc import Callable, Generator, Hashable
from contextlib import closing
from itertools import dropwhile, groupby

from mljudge.judging.sharing import shared
from mljudge.judging.verdicts import result_of
from mljudge.packages.task import Task
from mljudge.problem import SAMPLE
from mljudge.results import MIB, Exceeded, Test, TestResult, Verdict
from mljudge.runner import Program
from mljudge.runner.repeating import Repeatable
from mljudge.runner.turns import AT_ONCE, Turns
from mljudge.submissions.running import Function

KEPT_BYTES = 8 * MIB
Progress = Callable[[TestResult], None]


class LimitTooLow(Exception):
    """A run broke a time limit that was only a lower bound of the real one."""


class Trial:
    """Gives results as they are asked for, in test order, and meanwhile runs the tests ahead."""

    def __init__(
        self, task: Task, program: Program, progress: Progress | None, turns: Turns
    ) -> None:
        self._task, self._program, self._progress, self._turns = task, program, progress, turns
        self._identity = task.referee.identity if task.referee else id
        self._known: dict[Hashable, TestResult] = {}
        self._ahead: deque[Test] = deque()
        self._stream = self._run_ahead()
        self._room, self._has_failed = KEPT_BYTES, False
        self._shares = task.referee is None
        self.results: list[TestResult] = []

    def close(self) -> None:
        self._ahead.clear()
        self._stream.close()

    def result(self, test: Test) -> TestResult:
        identity = self._identity(test)
        if identity in self._known:
            result = self._known[identity]._replace(test=test)
        else:
            if not self._ahead or self._ahead[0] is not test:
                self._go_on_from(test)
            result = self._known[identity] = self._kept(next(self._stream))
        self.results.append(result)
        if self._progress:
            self._progress(result)
        return result

    def scored(self, test: Test) -> TestResult:
        """A result for a scoring, which goes on after a broken limit."""
        if self.results and self.results[-1].execution.exceeded == Exceeded.SLEEP:
            return self.results[-1]  # No more time is spent on it.
        result, full_limits = self.result(test), self._task.full_limits
        if result.verdict == Verdict.TLE and full_limits:
            self.close()
            if full_limits() != self._task.limits:
                raise LimitTooLow
        return result

    def _go_on_from(self, first: Test) -> None:
        self.close()
        seen = set(self._known)
        for test in dropwhile(lambda test: test is not first, self._task.tests):
            if (identity := self._identity(test)) not in seen:
                seen.add(identity)
                self._ahead.append(test)
        self._stream = self._run_ahead()

    def _run_ahead(self) -> Generator[TestResult, None, None]:
        turns = self._turns
        while self._ahead:
            tests = list(self._ahead)
            secret, stretch = next(groupby(tests, lambda test: test.group != SAMPLE))
            tests = tests if turns is AT_ONCE else list(stretch)
            with turns.taking(secret), closing(self._run(tests)) as results:
                for result in results:
                    self._ahead.popleft()
                    yield result

    def _run(self, tests: list[Test]) -> Generator[TestResult, None, None]:
        """The results of the first tests: at least one, and all unless the turn is wanted."""
        task, program, wanted = self._task, self._program, self._turns.wanted
        if self._shares and isinstance(program, Function | Repeatable):
            done = yield from shared(task, program, tests, wanted)
            self._shares = done > 0
            if done and wanted():
                return
            tests = tests[done:]
        with closing(self._singly(tests)) as results:
            for result in results:
                yield result
                if wanted():
                    return

    def _singly(self, tests: list[Test]) -> Generator[TestResult, None, None]:
        task, program = self._task, self._program
        if task.referee:
            with closing(task.referee.attempts(program, tests)) as attempts:
                for test, (execution, ruling) in zip(tests, attempts):
                    yield result_of(task, test, execution, ruling)
        else:
            with closing(program.run_all(test.input_data for test in tests)) as executions:
                for test, execution in zip(tests, executions):
                    yield result_of(task, test, execution)

    def _kept(self, result: TestResult) -> TestResult:
        """The result, without its output once there is no room. The first failure keeps it."""
        run = result.execution
        self._room -= len(run.stdout) + len(run.stderr) + len(run.conversation or b"")
        if result.verdict != Verdict.AC and not self._has_failed:
            self._has_failed = True
            if self._task.package:
                from mljudge.packages.native.answers import audit

                audit(self._task.package, result.test)
        elif self._room < 0:
            run = run._replace(stdout=b"", stderr=b"", conversation=None)
            return result._replace(execution=run, kept=False)
        return result
