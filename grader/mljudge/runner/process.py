"""One unconfined subprocess under limits, on any system."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader, BytesIO
from typing import IO, Any, cast

from mljudge.results import Execution
from mljudge.runner import outcome
from mljudge.runner.forkserver.protocol import STDERR_HEAD, STDERR_TAIL
from mljudge.runner.forkserver.watch import TICK_SECONDS, Watch


class _Reader(threading.Thread):
    """Reads a stream to its end, keeping its first and last bytes."""

    def __init__(self, stream: IO[bytes] | None, head_bytes: int, tail_bytes: int) -> None:
        super().__init__(daemon=True)
        self._stream = cast(BufferedReader, stream)
        self._head_bytes, self._tail_bytes = head_bytes, tail_bytes
        self.head, self.tail, self.size = bytearray(), b"", 0
        self.start()

    def run(self) -> None:
        with self._stream:
            while chunk := self._stream.read1(1 << 16):
                room = self._head_bytes - len(self.head)
                self.head += chunk[:room]
                if self._tail_bytes:
                    self.tail = (self.tail + chunk[room:])[-self._tail_bytes :]
                self.size += len(chunk)


def run(
    command: list[str],
    *,
    stdin: IO[bytes] | int,
    folder: str,
    environment: dict[str, str],
    limits: tuple[float, float, int, int],
    set_limits: Callable[[], None],
    user: int | None,
    cancelled: threading.Event,
    virtual_machine: bool = False,
    stdout: int = subprocess.PIPE,
    started: Callable[[int], None] = lambda _: None,
) -> tuple[Execution, str]:
    """Return what happened, and why the process was stopped, if it was.

    `limits` are CPU seconds, wall seconds, memory bytes and output bytes. Linux enforces all four.
    Other systems stop a process at the wall limit, and Windows measures no CPU time.
    """
    options: dict[str, Any] = {}
    if sys.platform != "win32":
        options = {"start_new_session": True, "preexec_fn": set_limits}
    # A process cannot shed a supplementary group, so one made up for this run marks its offspring.
    mark = (1 << 30) + int.from_bytes(os.urandom(4)) % (1 << 30)
    if user is not None:
        options |= {"user": user, "group": user, "extra_groups": [mark]}
    start = time.monotonic()
    process = subprocess.Popen(
        command,
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        cwd=folder,
        env=environment,
        **options,
    )
    watch = Watch(process.pid, start, *limits[:3], virtual_machine)
    reason = ""
    try:
        started(process.pid)
        output = _Reader(process.stdout or BytesIO(), limits[3] + 1, 0)
        stderr = _Reader(process.stderr, STDERR_HEAD, STDERR_TAIL)
        while not reason and not cancelled.is_set() and _is_running(process):
            if (reader := output if process.stdout else stderr).is_alive():
                reader.join(TICK_SECONDS)
            else:
                time.sleep(TICK_SECONDS / 20)
            reason = "output" if output.size > limits[3] else watch.check()
    finally:
        elapsed = time.monotonic() - start
        cpu_seconds = _end(process)
        if user is not None:
            _kill_marked(mark)
    for reader in (output, stderr):
        reader.join(5)  # A process that left the session may hold the pipe open.
    errors = outcome.join_stderr(bytes(stderr.head), stderr.tail, stderr.size)
    memory = watch.peak_bytes or None
    return Execution(
        process.returncode,
        None,
        bytes(output.head),
        errors,
        cpu_seconds,
        elapsed,
        memory,
        watch.asleep,
    ), reason


def _is_running(process: subprocess.Popen[bytes]) -> bool:
    if sys.platform == "linux":
        # Left unreaped, the process keeps its id, which is also that of the group to kill.
        return not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    return process.poll() is None


def _end(process: subprocess.Popen[bytes]) -> float | None:
    """Kill the process and its group, and return its CPU time where that is known."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        if process.returncode is None:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            return usage.ru_utime + usage.ru_stime
    process.kill()
    process.wait()
    return None


def _kill_marked(group: int) -> None:
    """Kill every process that has this supplementary group, until two passes find none."""
    line = b"\nGroups:\t%d " % group
    clean_passes = 0
    while clean_passes < 2:
        clean_passes += 1
        for pid in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError), open(f"/proc/{pid}/status", "rb") as file:
                status = file.read()
                is_dead = b"\nState:\tZ" in status and b"\nThreads:\t1\n" in status
                if line in status and not is_dead:
                    clean_passes = 0
                    os.kill(int(pid), signal.SIGKILL)
