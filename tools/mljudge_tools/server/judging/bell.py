"""How a server's own workers tell it to look at the database now, and learn that it has ended.

It also looks by itself, as it must for other machines, so a ring that is lost does no harm.
"""

import select
import socket
from contextlib import suppress
from functools import cache

POLL_SECONDS = 0.1


class Bell:
    """One end of a line. Ringing it wakes whoever waits at the other."""

    def __init__(self, line: socket.socket) -> None:
        self.line = line

    def ring(self) -> None:
        with suppress(BlockingIOError, ConnectionError):
            self.line.send(b".", socket.MSG_DONTWAIT)

    def wait(self) -> None:
        if self._happens(select.POLLIN, POLL_SECONDS):
            with suppress(BlockingIOError, ConnectionError):
                self.line.recv(4096, socket.MSG_DONTWAIT)

    def is_cut(self, seconds: float) -> bool:
        """Whether the other end is closed, or its process dies, within that time."""
        return self._happens(select.POLLRDHUP, seconds)

    def _happens(self, event: int, seconds: float) -> bool:
        events = select.poll()
        events.register(self.line, event)
        return bool(events.poll(seconds * 1000))


@cache
def ends() -> tuple[Bell, Bell]:
    """This process's end, and the one that it gives to its workers."""
    ours, theirs = socket.socketpair()
    return Bell(ours), Bell(theirs)
