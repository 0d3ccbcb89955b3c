"""One unconfined subprocess under limits."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from io import BufferedReader, BytesIO
from typing import IO, Any, cast

import psutil

from mljudge.errors import JudgeError
from mljudge.results import Execution
from mljudge.runner import outcome
from mljudge.runner.forkserver import protocol
from mljudge.runner.forkserver.watch import TICK_SECONDS
from mljudge.runner.plain.watch import PortableWatch


class Control:
    """How another thread stops a run, and learns its process id once its program has begun."""

    def __init__(self) -> None:
        self.cancelled = threading.Event()
        self.started = Future[int]()


class _Reader(threading.Thread):
    """Reads a stream to its end, keeping its first and last bytes.

    With `boots`, it first waits for the line with which `forkserver.direct` begins the program.
    """

    def __init__(
        self, stream: IO[bytes] | None, head_bytes: int, tail_bytes: int, boots: bool = False
    ) -> None:
        super().__init__(daemon=True)
        self._stream = cast(BufferedReader, stream or BytesIO())
        self._head_bytes, self._tail_bytes, self._boots = head_bytes, tail_bytes, boots
        self.head, self.tail, self.size = bytearray(), b"", 0
        self.start_up = Future[tuple[float, int]]()  # Its CPU seconds and bytes.
        self.start()

    def run(self) -> None:
        with self._stream:
            self._read_start_up()
            while chunk := self._stream.read1(1 << 16):
                room = self._head_bytes - len(self.head)
                self.head += chunk[:room]
                if self._tail_bytes:
                    self.tail = (self.tail + chunk[room:])[-self._tail_bytes :]
                self.size += len(chunk)

    def _read_start_up(self) -> None:
        if not self._boots:
            return self.start_up.set_result((0.0, 0))
        said = b""
        for line in self._stream:
            if cost := line.partition(protocol.BEGINS)[2].split():
                return self.start_up.set_result((float(cost[0]), int(cost[1])))
            said += line
        words = said[-2000:].decode(errors="replace").strip()
        self.start_up.set_exception(JudgeError(f"Python did not start: {words}"))


def run(
    command: list[str],
    limits: tuple[float, float, int, int],
    control: Control,
    *,
    boots: bool = False,
    virtual_machine: bool = False,
    **options: Any,
) -> tuple[Execution, str]:
    """Return what happened, and why the process was stopped, if it was.

    `limits` are CPU seconds, wall seconds, memory bytes and output bytes. If the command `boots`
    Python, they apply from the moment that its program begins. `options` are for `Popen`.
    """
    start = time.monotonic()
    child = _Child(command, options)
    reason = ""
    try:
        output = _Reader(child.stdout, limits[3] + 1, 0)
        errors = _Reader(child.stderr, protocol.STDERR_HEAD, protocol.STDERR_TAIL, boots)
        free_seconds, free_bytes = _await_program(errors.start_up, control)
        start = time.monotonic() if boots else start
        watch = PortableWatch(child.pid, start, *limits[:3], virtual_machine)
        watch.free_seconds, watch.free_bytes = free_seconds, free_bytes
        control.started.set_result(child.pid)
        while not control.cancelled.is_set() and not child.has_ended():
            if reason := "output" if output.size > limits[3] else watch.check():
                break
            if errors.is_alive():
                errors.join(TICK_SECONDS)
            else:
                time.sleep(TICK_SECONDS / 20)
        elapsed = time.monotonic() - start
    finally:
        child.end()
    for reader in (output, errors):
        reader.join(5)  # A process that left the session may hold the pipe open.
    if boots and child.returncode == protocol.NO_MEMORY & 0xFF and sys.platform == "win32":
        child.returncode = protocol.NO_MEMORY  # Windows has no signals to die of.
    return Execution(
        child.returncode,
        None,
        bytes(output.head),
        outcome.join_stderr(bytes(errors.head), errors.tail, errors.size),
        max(child.cpu_seconds - free_seconds, watch.cpu_seconds),
        elapsed,
        watch.peak_bytes or None,
        watch.asleep,
    ), reason


def _await_program(start_up: Future[tuple[float, int]], control: Control) -> tuple[float, int]:
    deadline = time.monotonic() + protocol.COMPILE_WALL_SECONDS
    while not control.cancelled.is_set():
        with suppress(TimeoutError):
            return start_up.result(TICK_SECONDS)
        if time.monotonic() > deadline:
            raise JudgeError("Python did not load its libraries in time")
    return 0.0, 0


class _Child(subprocess.Popen[bytes]):
    """`cpu_seconds` is known once it has ended, except on Windows."""

    def __init__(self, command: list[str], options: dict[str, Any]) -> None:
        self.cpu_seconds = 0.0
        super().__init__(command, stderr=subprocess.PIPE, start_new_session=True, **options)

    def has_ended(self, wait: bool = False) -> bool:
        if sys.platform == "win32":
            return (self.wait() if wait else self.poll()) is not None
        if self.returncode is None:
            pid, status, usage = os.wait4(self.pid, 0 if wait else os.WNOHANG)
            if pid:
                self.returncode = os.waitstatus_to_exitcode(status)
                self.cpu_seconds = usage.ru_utime + usage.ru_stime
        return self.returncode is not None

    def end(self) -> None:
        """Kill it and what it has started."""
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        elif not self.has_ended():
            with suppress(psutil.Error):
                for offspring in psutil.Process(self.pid).children(recursive=True):
                    offspring.kill()
            self.kill()
        self.has_ended(wait=True)
