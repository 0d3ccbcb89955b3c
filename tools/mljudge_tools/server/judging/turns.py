"""Keep every run on a secret test apart from every run that is shown, on this whole machine.

Two confined programs can still signal to each other, through a shared library's pages or through
the processor's caches. So runs of one kind go together, and the two kinds take turns.
"""

import fcntl
import os
import random
import struct
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mljudge.runner.turns import Turns

# The flags are read locks on four bytes of the root folder. All accounts and all sites find the
# same ones there, they need no room on a disk, and they go when their process does.
_RUNNING, _WAITING = 0x6D6C6A00, 0x6D6C6A02
_FLOCK = struct.Struct("hhqqi4x")
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.0005, 0.01


class MachineTurns(Turns):
    """One worker's turns. Whoever waits gets in next, and stays as long as they had to wait."""

    def __init__(self) -> None:
        self._root = os.open(os.sep, os.O_RDONLY)
        self._secret = False
        self._stay_until = 0.0

    @contextmanager
    def taking(self, secret: bool) -> Iterator[None]:
        began, self._secret = time.monotonic(), secret
        try:
            _wait_until(lambda: not self._other_kind_is(_WAITING))
            self._flag(_WAITING, fcntl.F_RDLCK)
            _wait_until(self._enter)
            self._flag(_WAITING, fcntl.F_UNLCK)
            self._stay_until = 2 * time.monotonic() - began
            yield
        finally:
            self._flag(_WAITING, fcntl.F_UNLCK)
            self._flag(_RUNNING, fcntl.F_UNLCK)

    def wanted(self) -> bool:
        return time.monotonic() > self._stay_until and self._other_kind_is(_WAITING)

    def _enter(self) -> bool:
        # Each raises its flag before it looks, so of two that come at once, at least one backs off.
        self._flag(_RUNNING, fcntl.F_RDLCK)
        if taken := self._other_kind_is(_RUNNING):
            self._flag(_RUNNING, fcntl.F_UNLCK)
        return not taken

    def _flag(self, flag: int, lock: int) -> None:
        self._ask(fcntl.F_OFD_SETLK, lock, flag + self._secret)

    def _other_kind_is(self, flag: int) -> bool:
        found = self._ask(fcntl.F_OFD_GETLK, fcntl.F_WRLCK, flag + (not self._secret))
        return found != fcntl.F_UNLCK

    def _ask(self, command: int, lock: int, byte: int) -> int:
        answer = fcntl.fcntl(self._root, command, _FLOCK.pack(lock, os.SEEK_SET, byte, 1, 0))
        return int(_FLOCK.unpack(answer)[0])


def _wait_until(condition: Callable[[], bool]) -> None:
    began = time.monotonic()
    while not condition():
        pause = min(_SHORTEST_PAUSE + (time.monotonic() - began) / 10, _LONGEST_PAUSE)
        time.sleep(pause * random.uniform(0.5, 1))
