"""Run a submission on a package's tests: alone, against an interactor, or in several passes."""

from collections import deque
from collections.abc import Generator, Hashable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from mljudge.packages.icpc.config import Config
from mljudge.packages.icpc.output_validator import ACCEPTED, Feedback, OutputValidator
from mljudge.packages.task import Ruling
from mljudge.results import Execution, Test
from mljudge.runner import Program

if TYPE_CHECKING:
    from mljudge.runner.conversation import Conversation
    from mljudge.runner.pipes import PipedRun

Attempt = tuple[Execution, Ruling]
NEXT_PASS = "nextpass.in"
_UNRECORDED = b"... the rest was too long to record\n"
_UNRULED = Ruling("the program did not end well")


class IcpcReferee(NamedTuple):
    """`task.Referee` is the contract. Unless `checks`, no output is checked that need not be."""

    config: Config
    validator: OutputValidator
    checks: bool = True

    def identity(self, test: Test) -> Hashable:
        _, arguments, files = self.validator.case(test)
        return test.input_data, test.answer_data, arguments.output, arguments.submission, files

    def attempts(self, program: Program, tests: Sequence[Test]) -> Generator[Attempt, None, None]:
        cases = map(self.validator.case, tests)
        if self.config.talks_back or any(case.files or case.arguments.submission for case in cases):
            yield from _Match(self, program).attempts(tests)
            return
        with closing(program.run_all(test.input_data for test in tests)) as runs:
            for test, run in zip(tests, runs):
                yield run, self.rule(test, run)

    def rule(self, test: Test, run: Execution) -> Ruling:
        """The ruling on a run that had no company."""
        checked = self.checks and not _failed(run)
        return self.validator.judge(test, run.stdout) if checked else _UNRULED


class _Match:
    """Gives each test a thread, as many at once as the program may have runs."""

    def __init__(self, referee: IcpcReferee, program: Program) -> None:
        self._referee, self._validator, self._program = referee, referee.validator, program
        self._playing: set[PipedRun] = set()
        self._lock, self._is_over = Lock(), False

    def attempts(self, tests: Sequence[Test]) -> Iterator[Attempt]:
        from concurrent.futures import ThreadPoolExecutor

        jobs = self._program.jobs
        with ThreadPoolExecutor(jobs) as threads:
            futures = (threads.submit(self._attempt, test) for test in tests)
            try:
                queue = deque(islice(futures, 2 * jobs - 1))
                while queue:
                    yield queue.popleft().result()
                    queue.extend(islice(futures, 1))
            finally:
                threads.shutdown(wait=False, cancel_futures=True)
                with self._lock:
                    self._is_over = True
                    for run in self._playing:
                        run.stop()

    def _attempt(self, test: Test) -> Attempt:
        config, validator = self._referee.config, self._validator
        if not config.talks_back:
            run = self._run(test)
            return run, self._referee.rule(test, run)
        runs: list[Execution] = []
        feedback: dict[str, bytes] = {}
        (path,) = validator.paths
        for _ in range(config.passes):
            play = self._converse if config.interactive else self._reply
            run, verdict, feedback = play(path, test, feedback)
            runs.append(run)
            ruling = validator.ruling(path, test, verdict, feedback) if verdict else _UNRULED
            goes_on = config.passes > 1 and NEXT_PASS in feedback and not self._is_over
            if _failed(run) or ruling.fault is not None or not goes_on:
                return _joined(runs), ruling
            test = test._replace(input_data=feedback.pop(NEXT_PASS))
        raise validator.jury.failure(
            f"{path} failed on {test.name}: it gave no verdict in {config.passes} passes"
        )

    def _equipment(self, test: Test) -> tuple[Sequence[str], dict[str, bytes | str]]:
        """A submission's arguments and, if it needs a folder of its own, all that is in it."""
        _, arguments, files = self._validator.case(test)
        own = self._program.source.extra if files or arguments.submission else ()
        return arguments.submission, {**dict(own), **dict(files)}

    def _run(self, test: Test) -> Execution:
        arguments, files = self._equipment(test)
        if not (arguments or files):
            return self._program.run(test.input_data)
        run, _ = self._program.run_with_files(test.input_data, arguments, files)
        return self._program.count_sleep(run)

    def _reply(
        self, path: str, test: Test, earlier: Feedback
    ) -> tuple[Execution, Execution | None, dict[str, bytes]]:
        """One pass in which the validator reads the whole output afterwards."""
        from mljudge.runner.conversation import HEARD, SAID, transcript

        run = self._run(test)
        run = run._replace(conversation=transcript([(HEARD, test.input()), (SAID, run.stdout)]))
        if _failed(run):
            return run, None, {}
        return run, *self._validator.jury.run(
            path, run.stdout, *self._validator.call(test, earlier)
        )

    def _converse(
        self, path: str, test: Test, earlier: Feedback
    ) -> tuple[Execution, Execution | None, dict[str, bytes]]:
        """One pass in which the validator answers as it goes."""
        talk, feedback = self._hold(path, test, earlier, joined=False)
        run = talk.player
        if talk.is_cut_short:
            said, start = run.stdout, run.conversation or b""
            talk, feedback = self._hold(path, test, earlier, joined=True)
            run = talk.player._replace(stdout=said, conversation=start + _UNRECORDED)
        if talk.overruled:
            return run._replace(exit_status=0, exceeded=None), talk.leader, feedback
        return self._program.count_sleep(run), talk.leader, feedback

    def _hold(
        self, path: str, test: Test, earlier: Feedback, joined: bool
    ) -> tuple["Conversation", dict[str, bytes]]:
        from mljudge.runner.conversation import converse

        program, validator, jobs = self._program, self._validator, self._program.jobs
        size = len(test.input()) + len(test.answer())
        with (
            validator.jury.using(path) as interactor,
            interactor.piped(*validator.call(test, earlier), jobs) as (leader, feedback),
            program.piped(*self._equipment(test), jobs, leader if joined else None) as (player, _),
            self._stoppable(player, leader),
        ):
            return converse(player, leader, ACCEPTED, size), feedback

    @contextmanager
    def _stoppable(self, *runs: "PipedRun") -> Iterator[None]:
        with self._lock:
            self._playing.update(runs)
            for run in runs if self._is_over else ():
                run.stop()
        try:
            yield
        finally:
            with self._lock:
                self._playing.difference_update(runs)


def _failed(run: Execution) -> bool:
    return bool(run.exit_status or run.exceeded)


def _joined(runs: list[Execution]) -> Execution:
    """The last pass, with the most that any used and all that was said."""
    return runs[-1]._replace(
        cpu_seconds=max((run.cpu_seconds for run in runs), key=lambda used: used or 0),
        wall_seconds=max(run.wall_seconds for run in runs),
        memory_bytes=max((run.memory_bytes for run in runs), key=lambda used: used or 0),
        conversation=b"---\n".join(run.conversation or b"" for run in runs),
    )
