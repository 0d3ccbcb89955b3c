"""The line between a server and its own workers. It tells them of jobs, and they it of results.

Both also look at the database by themselves, as they must for other machines, so a ring that is
lost does no harm. From the line's end, the workers learn that the server has ended.
"""

import select
import socket
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

_MOST_BYTES = 256


class Bell:
    """One end of a line. Ringing it wakes whoever waits at the other."""

    def __init__(self, line: socket.socket) -> None:
        self.line = line

    def ring(self, note: str = ".") -> None:
        with suppress(BlockingIOError, ConnectionError):
            self.line.send(note.encode(), socket.MSG_DONTWAIT)

    def notes(self, seconds: float) -> Iterator[str]:
        """Wait up to that long for rings. Of several who wait at one end, only one gets each."""
        if self._happens(select.POLLIN, seconds):
            with suppress(BlockingIOError, ConnectionError):
                while note := self.line.recv(_MOST_BYTES, socket.MSG_DONTWAIT):
                    yield note.decode()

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
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    return Bell(ours), Bell(theirs)
