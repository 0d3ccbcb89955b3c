"""Watching a running process against its limits, through /proc."""

import os
import time

TICK_SECONDS = 0.01
MAX_THREADS = 128
# Even a program that is always ready to run is stopped after this many wall limits.
PATIENCE = 60
# A collector struggles with a full heap for this long, at most, before it gives up.
_COLLECTING_SECONDS_PER_BYTE = 16 / (1 << 30)


# CPU seconds, resident bytes, threads, and whether they are all asleep.
Look = tuple[float, int, int, bool]


class Watch:
    """Call `check` about once a tick.

    The wall limit applies to CPU time plus time asleep. Time spent waiting for a core or for the
    disk is the machine's, so a busy machine fails no program.
    """

    def __init__(
        self,
        pid: int,
        start: float,
        cpu_seconds: float,
        wall_seconds: float,
        memory_bytes: int,
        virtual_machine: bool,
    ) -> None:
        self.pid = pid
        self._start = self._last = start
        self._limits = cpu_seconds, wall_seconds, memory_bytes
        self._virtual_machine = virtual_machine
        self.cpu_seconds = self.asleep = 0.0
        self.peak_bytes = 0
        self._is_hidden = True  # Where there is no /proc, only the clock is left.

    def look(self) -> Look | None:
        """The process as it is now, or None if it cannot be seen."""
        if not (fields := _stat(f"/proc/{self.pid}")):
            return None
        cpu = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
        threads = int(fields[17])
        # The main thread may have ended, and then tells nothing about the others.
        tasks = _tasks(self.pid) if 1 < threads <= MAX_THREADS else [fields]
        pages = max([int(task[21]) for task in tasks], default=0)
        return cpu, pages * os.sysconf("SC_PAGE_SIZE"), threads, not _any_awake(tasks)

    def check(self) -> str:
        """Return the limit that is broken ("cpu", "wall", "memory" or "threads"), or ""."""
        now = time.monotonic()
        elapsed, self._last = now - self._last, now
        if not (look := self.look()):
            return "wall" if now - self._start > self._limits[1] and self._is_hidden else ""
        self._is_hidden = False
        cpu, resident_bytes, threads, is_asleep = look
        if threads > MAX_THREADS:
            return "threads"
        self.cpu_seconds, self.peak_bytes = cpu, max(self.peak_bytes, resident_bytes)
        if is_asleep:
            # After a long gap, one look says little about what came before it.
            self.asleep += min(elapsed, 5 * TICK_SECONDS)
        cpu_limit, wall_limit, memory_limit = self._limits
        if self.peak_bytes > memory_limit:
            return "memory"
        if cpu > cpu_limit and self._virtual_machine and self.peak_bytes > memory_limit / 2:
            # The run has failed. If it now dies of a full heap, that is the cause to name.
            wall_limit = cpu_limit + memory_limit * _COLLECTING_SECONDS_PER_BYTE
            if cpu + self.asleep > wall_limit:
                return "cpu"
        elif cpu > cpu_limit:
            return "cpu"
        if cpu + self.asleep > wall_limit or now - self._start > PATIENCE * wall_limit:
            return "wall"
        return ""


def is_running(pid: int) -> bool:
    """Whether a process is at work, is waiting for the machine, or has just ended.

    Where there is no /proc to tell, this and `is_sleeping` are false.
    """
    return os.path.exists("/proc/self") and _any_awake(_tasks(pid))


def is_sleeping(pid: int) -> bool:
    """Whether a process has put itself to sleep for a time, rather than waiting for something."""
    try:
        with open(f"/proc/{pid}/wchan", "rb", buffering=0) as file:
            return b"nanosleep" in file.read(256)
    except OSError:
        return False


def _any_awake(tasks: list[list[bytes]]) -> bool:
    states = {task[0] for task in tasks} - {b"Z"}
    return not states or not states.isdisjoint((b"R", b"D"))


def waits_so_far(pid: int) -> bytes:
    """Something that changes whenever a process stops to wait."""
    try:
        with open(f"/proc/{pid}/status", "rb", buffering=0) as file:
            return file.readall().partition(b"\nvoluntary_ctxt_switches")[2].partition(b"\n")[0]
    except OSError:
        return b""


def _tasks(pid: int) -> list[list[bytes]]:
    folder = f"/proc/{pid}/task"
    try:
        return [task for name in os.listdir(folder) if (task := _stat(f"{folder}/{name}"))]
    except OSError:
        return []


def _stat(folder: str) -> list[bytes]:
    """Return the fields of proc_pid_stat(5) from the third on, or none if the task is gone."""
    try:
        with open(f"{folder}/stat", "rb", buffering=0) as file:
            return file.read(2048).rpartition(b")")[2].split()
    except OSError:
        return []
