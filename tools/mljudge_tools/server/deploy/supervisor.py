"""Keep a number of worker processes running."""

import logging
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from mljudge.runner import templates
from mljudge_tools.server.judging import bell

MAX_DEFAULT_WORKERS = 8
RESTART_SECONDS = 1
STOP_SECONDS = 5

log = logging.getLogger(__name__)


def default_count() -> int:
    """One worker for each core, within a bound."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    return min(cores, MAX_DEFAULT_WORKERS)


@contextmanager
def workers(count: int, temporary: str) -> Iterator[None]:
    """Run workers until the block ends, replacing any that dies. `temporary` is their TMPDIR."""
    stop = threading.Event()
    ours, theirs = bell.ends()
    with ExitStack() as stack:
        lent = stack.enter_context(templates.lending()) if count else []
        arguments = stop, theirs.line, temporary, lent
        threads = [threading.Thread(target=_keep_one, args=arguments) for _ in range(count)]
        threads = threads or [threading.Thread(target=_only_queue, args=[theirs])]
        try:
            for thread in threads:
                thread.start()
            yield
        finally:
            stop.set()
            ours.line.shutdown(socket.SHUT_WR)
            for thread in threads:
                thread.join()


def _only_queue(theirs: bell.Bell) -> None:
    """Without a worker, this process has to queue submissions for those of other machines."""
    from mljudge_tools.server.judging import queueing

    queueing.relay(theirs)


def _keep_one(stop: threading.Event, line: socket.socket, temporary: str, lent: list[int]) -> None:
    command = [sys.executable, "-P", "-m", "mljudge_tools.server.judging.worker", *map(str, lent)]
    environment = {
        **os.environ,
        "TMPDIR": temporary,
        "OPENBLAS_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",
    }
    while not stop.is_set():
        # In its own session it does not get Ctrl-C, and nor do the programs that it is judging.
        with subprocess.Popen(
            command, stdin=line.fileno(), pass_fds=lent, env=environment, start_new_session=True
        ) as process:
            while process.poll() is None and not stop.wait(0.2):
                pass
            try:
                process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
        if not stop.wait(RESTART_SECONDS):
            log.warning("A worker ended with status %d; starting another", process.returncode)
