"""A worker process. It does one job at a time, and ends when the process that started it does."""

import logging
import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error as DatabaseError
from django.db import connection

from mljudge.runner import warm
from mljudge_tools.server import config, scratch
from mljudge_tools.server.judging.bell import Bell

# A server rings for its own workers, so these need to look far less often than others.
QUIET_SECONDS, REMOTE_SECONDS = 1, 0.25

log = logging.getLogger(__name__)


def main() -> None:
    """Keep up the heartbeat, while another thread works."""
    config.activate(config.current())
    from mljudge_tools.server.judging import jobs
    from mljudge_tools.server.models import Worker

    # No two workers ever share a name, so heartbeats alone decide whose jobs are taken back.
    name = f"{socket.gethostname()}-{os.getpid()}-{secrets.token_hex(3)}"
    bell = Bell(socket.socket(fileno=os.dup(0)))
    with _database_may_fail():
        jobs.beat(name)
    working = threading.Thread(target=_work, args=(name, bell), daemon=True)
    working.start()
    while working.is_alive() and not bell.is_cut(jobs.HEARTBEAT_SECONDS):
        with _database_may_fail():
            jobs.beat(name)
    with _database_may_fail():
        Worker.objects.filter(name=name).delete()


def _work(name: str, bell: Bell) -> None:
    from mljudge_tools.server.judging import jobs
    from mljudge_tools.server.judging.verdicts import Judge

    judge = Judge()
    while True:
        with _database_may_fail():
            while job := jobs.take(name):
                judge.do(job)
                bell.ring()
        bell.wait(QUIET_SECONDS if config.current().data else REMOTE_SECONDS)


@contextmanager
def _database_may_fail() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        log.warning("The database does not answer: %s", str(error).partition("\n")[0])
        connection.close()
        time.sleep(QUIET_SECONDS)


if __name__ == "__main__":
    with scratch.private_folder(), warm():
        main()
    os._exit(0)  # A job in hand goes to another worker; waiting for it could take minutes.
