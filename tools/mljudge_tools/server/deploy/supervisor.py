"""Keep a number of worker processes running."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

MAX_DEFAULT_WORKERS = 8
RESTART_SECONDS = 1
STOP_SECONDS = 5

log = logging.getLogger(__name__)


def default_count() -> int:
    """One worker for each core, within a bound."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    return min(cores, MAX_DEFAULT_WORKERS)


@contextmanager
def workers(count: int) -> Iterator[None]:
    """Run workers until the block ends, replacing any that dies."""
    stop = threading.Event()
    threads = [threading.Thread(target=_keep_one, args=(stop,)) for _ in range(count)]
    try:
        for thread in threads:
            thread.start()
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def _keep_one(stop: threading.Event) -> None:
    command = [sys.executable, "-P", "-m", "mljudge_tools.server.judging.worker"]
    while not stop.is_set():
        # The folder is removed here, so that a worker that is killed leaves no tests behind.
        with TemporaryDirectory(prefix="mljudge-worker-", ignore_cleanup_errors=True) as scratch:
            environment = {**os.environ, "TMPDIR": scratch, "OPENBLAS_NUM_THREADS": "1"}
            # In its own session it does not get Ctrl-C, and nor do the programs that it is judging.
            with subprocess.Popen(
                command, stdin=subprocess.PIPE, env=environment, start_new_session=True
            ) as process:
                while process.poll() is None and not stop.wait(0.2):
                    pass
                try:
                    process.communicate(timeout=STOP_SECONDS)
                except subprocess.TimeoutExpired:
                    process.kill()
        if not stop.wait(RESTART_SECONDS):
            log.warning("A worker ended with status %d; starting another", process.returncode)
