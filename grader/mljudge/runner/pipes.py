"""A run whose standard input and output are pipes to the judge."""

import os
import sys
from contextlib import suppress
from typing import Self

from mljudge.results import MIB, Execution, Limits
from mljudge.runner.backend import Job, Pipes

_SET_PIPE_SIZE = 1031


class PipedRun:
    """The judge writes to the descriptor `stdin` and reads from `stdout`.

    A run that is `facing` another is joined straight to that one's pipes instead. It then has no
    `stdin`, and `stdout` gives what the other leaves unread. Use the run as a context manager.
    """

    def __init__(self, limits: Limits, facing: "PipedRun | None" = None) -> None:
        self.limits, self.is_joined = limits, facing is not None
        self._open: set[int] = set()
        self.stdin: int = -1
        self.stdout: int
        if facing:
            ends = [os.dup(end) for end in (facing.stdout, facing.stdin, facing.theirs.stdin)]
            self._open.update(ends)
            their_stdin, their_stdout, self.stdout = ends
        else:
            their_stdin, self.stdin = self._pipe()
            self.stdout, their_stdout = self._pipe()
        self.theirs: Pipes = Pipes(their_stdin, their_stdout)

    def follow(self, job: Job) -> None:
        """Wait for the job that was given `theirs` to start."""
        self._job, self.pid = job, job.pid()
        self._close(self.theirs.stdout)

    def _pipe(self) -> tuple[int, int]:
        ends = os.pipe()
        self._open.update(ends)
        if sys.platform == "linux":
            import fcntl

            # Other judges give this much room, and a program may write that far ahead.
            with suppress(OSError):
                fcntl.fcntl(ends[0], _SET_PIPE_SIZE, MIB)
        return ends

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close(*self._open)

    def stop(self) -> None:
        """Kill the run unless it has ended."""
        self._job.cancel()

    def result(self) -> Execution:
        """Wait for the run to end."""
        try:
            return self._job.result()
        finally:
            self._close(self.theirs.stdin)

    def close_stdin(self) -> None:
        """Let the program see the end of its input."""
        self._close(self.stdin)

    def _close(self, *descriptors: int) -> None:
        for descriptor in descriptors:
            with suppress(KeyError):  # Of two threads, one gets to close it.
                self._open.remove(descriptor)
                os.close(descriptor)
