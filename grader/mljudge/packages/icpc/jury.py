"""A package's own programs that take part in judging. They are confined like any submission."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Self

from mljudge.errors import JudgeError
from mljudge.results import Execution, Limits
from mljudge.runner import CompileError, Program, Source
from mljudge.runner.program import MAX_JOBS

MAX_MESSAGE_BYTES = 2000


class Jury:
    """Keeps programs ready, by their path. Whatever goes wrong with one raises JudgeError.

    `has_failed` tells a failure that is the package's fault from one of the judge.
    """

    def __init__(self, sources: Mapping[str, Source], limits: Limits, sandbox: bool) -> None:
        self.has_failed = False
        self._sources, self._limits, self._sandbox = sources, limits, sandbox
        self._programs: dict[str, Program] = {}
        self._broken: list[Program] = []
        self._lock = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._broken += self._programs.values()
        self._programs.clear()
        self._close_broken()

    def start(self) -> None:
        """Have the programs compile while the submission does. None of them may be running."""
        self._close_broken()
        for path in self._sources:
            self._program(path)

    @contextmanager
    def using(self, path: str) -> Iterator[Program]:
        """A program that has compiled. If the judge fails it, the next use starts it afresh."""
        program = self._program(path)
        try:
            try:
                program.prepare()
            except CompileError as error:
                raise self.failure(f"{path} does not compile:\n{error}") from None
            yield program
        except JudgeError:
            with self._lock:  # Other threads may still be using it.
                if self._programs.get(path) is program:
                    self._broken.append(self._programs.pop(path))
            raise

    def run(
        self, path: str, input: bytes, args: Sequence[str], files: Mapping[str, bytes | str]
    ) -> tuple[Execution, dict[str, bytes]]:
        """One run, with its feedback."""
        with self.using(path) as program:
            return program.run_with_files(input, args, files)

    def failure(self, message: str) -> JudgeError:
        """The error to raise for something that one of the programs did."""
        self.has_failed = True
        return JudgeError(message)

    def _program(self, path: str) -> Program:
        with self._lock:
            if path not in self._programs:
                self._programs[path] = Program(
                    self._sources[path], self._limits, jobs=MAX_JOBS, sandbox=self._sandbox
                )
            return self._programs[path]

    def _close_broken(self) -> None:
        while self._broken:
            self._broken.pop().close()


def ending(execution: Execution, words: bytes) -> str:
    """How a program that should not have ended so ended, with the last line of its words."""
    status = execution.exit_status
    how = f"exit status {status}" if status >= 0 else f"signal {-status}"
    if execution.exceeded:
        how = f"it broke its {execution.exceeded} limit"
    last = words[-MAX_MESSAGE_BYTES:].decode(errors="replace").strip().rpartition("\n")[2]
    return f"{how}: {last}" if last else how
