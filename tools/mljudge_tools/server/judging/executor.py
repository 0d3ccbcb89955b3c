"""A worker's life: do the jobs that DBOS hands it, keep up a heartbeat, and sweep the queue."""

import asyncio
import gc
import logging
import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from dbos import DBOS
from dbos import error as dbos_errors
from django.db import Error as DatabaseError
from django.db import connection
from sqlalchemy.exc import SQLAlchemyError

from mljudge_tools.server import config
from mljudge_tools.server.judging import jobs, queueing
from mljudge_tools.server.judging.bell import Bell
from mljudge_tools.server.judging.jobs import Job, Work
from mljudge_tools.server.judging.verdicts import Judge
from mljudge_tools.server.models import Worker

SWEEP_SECONDS = 1

log = logging.getLogger(__name__)


class Executor:
    def __init__(self) -> None:
        # No two workers ever share a name, so heartbeats alone decide whose jobs are taken back.
        self._name = f"{socket.gethostname()}-{os.getpid()}-{secrets.token_hex(3)}"
        self._bell = Bell(socket.socket(fileno=os.dup(0)))
        self._judge, self._thread = Judge(), ThreadPoolExecutor(1)
        self._in_hand: set[str] = set()

    def run(self) -> None:
        """Work until the bell's line is cut."""
        jobs.beat(self._name)
        self._launch()
        gc.freeze()
        sweeping = threading.Thread(target=self._sweep, daemon=True)
        sweeping.start()
        threading.Thread(target=queueing.relay, args=(self._bell, _wake), daemon=True).start()
        while sweeping.is_alive() and not self._bell.is_cut(jobs.HEARTBEAT_SECONDS):
            with _database_may_fail():
                jobs.beat(self._name)
        with _database_may_fail():
            Worker.objects.filter(name=self._name).delete()

    def _launch(self) -> None:
        DBOS(
            config={
                "name": queueing.APPLICATION,
                "application_version": queueing.VERSION,
                "executor_id": self._name,
                "system_database_url": config.current().queue_url,
                "sys_db_pool_size": 3,
                "run_migrations": False,
                "log_level": "ERROR",
            }
        )

        # A job is safe to repeat and stores its own result, so it has no steps to record.
        @DBOS.workflow(name=queueing.WORKFLOW)
        async def workflow(work: str, number: int, rejudges: int, user: int | None) -> None:
            job = Job(Work(work), number, rejudges, user)
            task = asyncio.current_task()
            assert task
            # Only when the task is done does DBOS count this worker, and a chore's seat, as free.
            task.add_done_callback(lambda _: _wake())
            self._in_hand.add(str(job))
            try:
                if await asyncio.wrap_future(self._thread.submit(self._do, job)) or job.is_chore:
                    task.add_done_callback(lambda _: self._thread.submit(self._seat_chores))
            finally:
                self._in_hand.discard(str(job))

        DBOS.launch()

    def _do(self, job: Job) -> bool:
        """Whatever is left undone here still has its row, from which a sweep makes a new job."""
        locating = False
        with _database_may_fail():
            # Priorities hold only within a partition, so a chore has to give way by itself.
            if not (job.is_chore and jobs.verdicts_wait(job.user)):
                locating = self._judge.do(job)
                self._bell.ring()
        return locating

    def _seat_chores(self) -> None:
        with _database_may_fail():
            queueing.seat_chores()
            _wake()

    def _sweep(self) -> None:
        # On a full disk DBOS cannot record that a job has ended, and its partition would stay
        # taken. Such a job is known by being this worker's, but not in hand, twice running.
        doubted: set[str] = set()
        while True:
            # Another worker's sweep may have dealt with the same job.
            with _database_may_fail(), suppress(dbos_errors.DBOSNonExistentWorkflowError):
                own = {job for job, worker in queueing.holders().items() if worker == self._name}
                before, doubted = doubted, own - self._in_hand
                queueing.sweep(before & doubted)
            time.sleep(SWEEP_SECONDS)


def _wake() -> None:
    DBOS.wake_queue(queueing.QUEUE)


@contextmanager
def _database_may_fail() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, SQLAlchemyError) as error:
        log.warning("The database does not answer: %s", str(error).partition("\n")[0])
        connection.close()
