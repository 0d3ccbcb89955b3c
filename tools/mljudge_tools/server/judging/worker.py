"""A worker process. It judges one submission at a time, and ends when its stdin does."""

import logging
import os
import secrets
import select
import socket
import sys
from contextlib import suppress

from mljudge_tools.server import config

log = logging.getLogger(__name__)


def main() -> None:
    """Work until the process that started this one closes the pipe, or dies."""
    config.activate(config.current())

    from dbos import DBOS
    from dbos import error as dbos_errors
    from django.db import Error as DatabaseError
    from django.db import close_old_connections
    from sqlalchemy.exc import SQLAlchemyError

    from mljudge_tools.server.judging import jobs
    from mljudge_tools.server.judging.verdicts import judge_submission
    from mljudge_tools.server.models import Worker
    from mljudge_tools.server.problems.tasks import OpenTasks

    # No two workers ever share a name, so heartbeats alone decide whose jobs are taken back.
    name = f"{socket.gethostname()}-{os.getpid()}-{secrets.token_hex(3)}"
    tasks = OpenTasks()
    DBOS(
        config={
            "name": jobs.APPLICATION,
            "application_version": jobs.APPLICATION_VERSION,
            "executor_id": name,
            "system_database_url": config.current().queue_url,
            "sys_db_pool_size": 4,
            "run_migrations": False,
            "log_level": "ERROR",
        }
    )

    @DBOS.step()
    def judge_step(number: int, round: int) -> None:
        close_old_connections()
        try:
            judge_submission(tasks, number, round)
        except DatabaseError as error:
            log.warning("Submission %d will be judged again: %s", number, error)

    @DBOS.workflow(name=jobs.JUDGE)
    def judge_workflow(number: int, round: int) -> None:
        judge_step(number, round)

    @DBOS.step()
    def draw_step(problem: int) -> None:
        close_old_connections()
        tasks.task(problem)

    @DBOS.workflow(name=jobs.DRAW)
    def draw_workflow(problem: int) -> None:
        draw_step(problem)

    jobs.beat(name)
    DBOS.launch()
    while True:
        try:
            close_old_connections()
            jobs.beat(name)
            # Another worker's sweep may have dealt with the same job.
            with suppress(dbos_errors.DBOSNonExistentWorkflowError):
                jobs.sweep()
        except (DatabaseError, SQLAlchemyError) as error:
            log.warning("The database does not answer: %s", str(error).partition("\n")[0])
        if select.select([sys.stdin], [], [], jobs.HEARTBEAT_SECONDS)[0]:
            break
    with suppress(DatabaseError):
        Worker.objects.filter(name=name).delete()


if __name__ == "__main__":
    # A job in hand goes to another worker; waiting for its thread could take minutes.
    try:
        main()
    except Exception:
        log.exception("The worker failed")
        os._exit(1)
    os._exit(0)
