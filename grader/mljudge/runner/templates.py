"""Interpreters that are kept warm, so that a new `Program` does not wait for its libraries.

A template is a fork server that is never given a program. It only loads libraries and forks.
"""

import _socket
import marshal
import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from mljudge.runner import launch
from mljudge.runner.forkserver import preload, protocol

_LENT = "", "numpy"


@contextmanager
def warm(borrowed: Iterable[int] = ()) -> Iterator[None]:
    """Within this block, in every thread, confined programs start from warm interpreters.

    There is one for each large library and one for none, `borrowed` from another process's
    `lending` or started when first needed. They end with the block, or with this process.
    """
    if launch.forker:
        yield
        return
    templates = _Templates(dict(zip(_LENT, map(_Borrowed, borrowed))))
    launch.forker = templates.fork
    try:
        yield
    finally:
        launch.forker = None
        templates.close()


@contextmanager
def lending() -> Iterator[list[int]]:
    """Keep the two usual templates for child processes to share. Yields their descriptors."""
    servers = [_start(library) for library in _LENT]
    try:
        yield [server.socket.fileno() for server in servers]
    finally:
        for server in servers:
            server.stop(at_once=True)


def _start(library: str) -> launch.Server:
    return launch.start_cold([*preload.COMMON, *library.split()])


def _ask(template: launch.Server, request: int | list[str], *descriptors: int) -> int:
    """Have it fork a server with these modules, or end the one with this process id."""
    answer, reply = os.pipe()  # Its own, since others may be asking too.
    with open(answer, "rb", buffering=0) as answers:
        try:
            template.send(protocol.TO_TEMPLATE + marshal.dumps(request), reply, *descriptors)
        finally:
            os.close(reply)
        if number := answers.read(32):
            return int(number)
    raise ConnectionError("the warm interpreter has died")


class _Borrowed(launch.Server):
    def __init__(self, descriptor: int) -> None:
        os.set_inheritable(descriptor, False)
        self.socket, self.stopped = _socket.socket(fileno=descriptor), False

    def stop(self, at_once: bool) -> int:
        self.socket.close()
        return 0


class _Forked(launch.Server):
    def __init__(self, template: launch.Server, modules: list[str]) -> None:
        self._template = template
        super().__init__(modules)

    def _spawn(self, socket: int, log: int) -> int:
        return _ask(self._template, self.modules, socket, log)

    def _kill(self) -> int:
        with suppress(OSError):
            return _ask(self._template, self.pid)
        return -launch.SIGKILL  # It ends by itself, now that its socket is closed.


class _Templates:
    def __init__(self, by_library: dict[str, launch.Server]) -> None:
        self._lock = threading.Lock()
        self._by_library = by_library

    def fork(self, modules: list[str]) -> launch.Server:
        library = next((name for name in reversed(preload.HEAVY) if name in modules), "")
        with self._lock:
            template = self._by_library.get(library)
            if template is None:
                template = self._by_library[library] = _start(library)
        try:
            return _Forked(
                template, [name for name in modules if library and name.startswith(library)]
            )
        except ConnectionError:  # It has died, and the next program gets a new one.
            with self._lock:
                if self._by_library.get(library) is template:
                    self._by_library.pop(library).stop(at_once=True)
            return launch.Server(modules)

    def close(self) -> None:
        for template in self._by_library.values():
            template.stop(at_once=True)
