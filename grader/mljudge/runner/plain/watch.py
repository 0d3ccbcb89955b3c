"""Watching a running process against its limits on any system, through psutil."""

import os
import sys
import time
from contextlib import suppress

import psutil

from mljudge.runner.forkserver.watch import Look, Watch, is_running

# Windows counts CPU time in steps of 16 ms, so a shorter while says nothing.
_WINDOW_SECONDS = 0.05


def _cpu_seconds(process: psutil.Process) -> float:
    if sys.platform == "win32" and "WINELOADER" in os.environ:
        # Asked for another process's time, Wine gives the caller's. It has the threads right.
        return sum(thread.user_time + thread.system_time for thread in process.threads())
    return sum(process.cpu_times()[:4])


class PortableWatch(Watch):
    """The process had used `free_seconds` of CPU time and `free_bytes` before its program began."""

    free_seconds, free_bytes = 0.0, 0
    _process: psutil.Process | None = None
    _window = (0.0, 0.0, 0.0)  # When it began, and the CPU time and the machine's idle time then.
    _slept = False

    def look(self) -> Look | None:
        with suppress(psutil.Error):
            process = self._process = self._process or psutil.Process(self.pid)
            with process.oneshot():
                seconds = max(_cpu_seconds(process) - self.free_seconds, 0)
                memory, threads = process.memory_info(), process.num_threads()
            peak_bytes = max(getattr(memory, "peak_wset", memory.rss) - self.free_bytes, 0)
            return seconds, peak_bytes, threads, self._is_asleep(seconds)
        return None

    def _is_asleep(self, seconds: float) -> bool:
        if sys.platform == "linux":
            return not is_running(self.pid)
        # Other systems call every process running. One that hardly moves while a core is idle is
        # not waiting for a core.
        since, used, idled = self._window
        if (length := time.monotonic() - since) >= _WINDOW_SECONDS:
            idle = psutil.cpu_times().idle
            self._slept = bool(since) and seconds - used < length / 10 < idle - idled
            self._window = since + length, seconds, idle
        return self._slept
