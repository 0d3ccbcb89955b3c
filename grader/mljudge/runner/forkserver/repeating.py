"""Run a Python program on several inputs in one process, one after the other."""

import _contextvars
import _signal  # type: ignore[import-not-found]
import atexit
import io
import marshal
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# A slow program gains nothing here. These timers end it, and what it has finished stands.
_CPU_SECONDS, _WALL_SECONDS = 0.1, 1.0


class _Output(io.BytesIO):
    def close(self) -> None:
        """What was written is still needed."""


def _settings() -> "list[tuple[Callable[[Any], object], object]]":
    """The settings that programs change, each as the way to set it and its present value."""
    found: list[tuple[Callable[[Any], object], object]]
    found = [(sys.setrecursionlimit, sys.getrecursionlimit())]
    if torch := sys.modules.get("torch"):
        found += [
            (torch.set_default_dtype, torch.get_default_dtype()),
            (torch.set_grad_enabled, torch.is_grad_enabled()),
        ]
    return found


def _feed(data: bytes) -> bool:
    """Put a pipe that holds the data on descriptor 0, and tell whether all of it fitted."""
    source, sink = os.pipe()
    os.set_blocking(sink, False)
    written = os.write(sink, data)
    os.close(sink)
    if source:  # It is 0 already if the last run closed its input.
        os.dup2(source, 0)
        os.close(source)
    return written == len(data)


def run_on_each(run: "Callable[[], int]") -> int:
    """Write each run's microseconds and output, as a length and that many bytes.

    Stops at the first run whose exit status is not 0, and returns that status.
    """
    streams, put_back = (sys.stdin, sys.stdout), _settings()
    _signal.setitimer(_signal.ITIMER_PROF, _CPU_SECONDS)
    _signal.setitimer(_signal.ITIMER_REAL, _WALL_SECONDS)
    for data in marshal.loads(sys.stdin.buffer.read()):
        output, began = _Output(), time.thread_time()
        if not _feed(data):
            return 1
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stdout = io.TextIOWrapper(output, "utf-8")
        if status := _contextvars.Context().run(run):  # NumPy and decimal keep settings there.
            return status
        atexit._run_exitfuncs()
        vars(sys.modules["__main__"]).clear()
        sys.stdout.flush()
        sys.stdin, sys.stdout = streams
        for change, value in put_back:
            change(value)
        spent, printed = 1e6 * (time.thread_time() - began), output.getvalue()
        sys.stdout.buffer.write(b"%d %d\n%b" % (spent, len(printed), printed))
        sys.stdout.flush()
    return 0
