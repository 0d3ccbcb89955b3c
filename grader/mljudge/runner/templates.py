"""Interpreters that are kept warm, so that a new `Program` does not wait for its libraries.

A template is a fork server that is never given a program. It only loads libraries and forks.
"""

import marshal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mljudge.runner import launch
from mljudge.runner.forkserver import preload, protocol


@contextmanager
def warm() -> Iterator[None]:
    """Within this block, in every thread, confined programs start from warm interpreters.

    There is one for each large library and one for none, started when first needed. They end with
    the block, or with this process however that ends.
    """
    if launch.forker:
        yield
        return
    templates = _Templates()
    launch.forker = templates.fork
    try:
        yield
    finally:
        launch.forker = None
        templates.close()


class _Template:
    def __init__(self, library: str) -> None:
        self._library = library
        self._lock = threading.Lock()
        self.server = launch.start_cold([*preload.COMMON, *library.split()])

    def ask(self, request: int | list[str], *descriptors: int) -> int:
        """Have it fork a server with these modules, or end the one with this process id."""
        with self._lock:
            try:
                self.server.send(protocol.TO_TEMPLATE + marshal.dumps(request), *descriptors)
                if answer := self.server.socket.recv(protocol.MAX_MESSAGE):
                    return int(answer)
                raise ConnectionError("the warm interpreter has died")
            except BaseException:
                self.server.stop(at_once=True)  # A late answer would be taken for the next one's.
                raise

    def fork(self, modules: list[str]) -> "_Forked":
        shared = [name for name in modules if self._library and name.startswith(self._library)]
        return _Forked(self, shared)


class _Forked(launch.Server):
    def __init__(self, template: _Template, modules: list[str]) -> None:
        self._template = template
        super().__init__(modules)

    def _spawn(self, socket: int, log: int) -> int:
        return self._template.ask(self.modules, socket, log)

    def _kill(self) -> int:
        with suppress(OSError):
            return self._template.ask(self.pid)
        return -launch.SIGKILL  # It ends by itself, now that its socket is closed.


class _Templates:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_library: dict[str, _Template] = {}

    def fork(self, modules: list[str]) -> launch.Server:
        library = next((name for name in reversed(preload.HEAVY) if name in modules), "")
        with self._lock:
            template = self._by_library.get(library)
            if template is None or template.server.stopped:
                template = self._by_library[library] = _Template(library)
        try:
            return template.fork(modules)
        except OSError:
            return launch.Server(modules)  # The next program gets a new template.

    def close(self) -> None:
        for template in self._by_library.values():
            template.server.stop(at_once=True)
