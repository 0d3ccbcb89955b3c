"""The DBOS queue. All work on a user's submissions is in that user's partition of it.

A worker takes one job at a time, from a partition that DBOS picks at random. A partition may hold
all workers but one. So may the chores together: each needs one of that many seats to be queued.
"""

import logging
import sqlite3
from collections.abc import Callable
from functools import cache
from typing import Any

from dbos import DBOS, DBOSClient, EnqueueOptions, WorkflowStatus
from dbos import error as dbos_errors
from sqlalchemy import Engine, event
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from mljudge.errors import UserError
from mljudge_tools.server import config
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.judging.bell import Bell
from mljudge_tools.server.judging.jobs import Job, Work

APPLICATION, QUEUE, WORKFLOW = "mljudge", "judging", "job"
# DBOS gives a job only to workers of the same version. This changes when a job's form does.
VERSION, OLD_VERSIONS = "2", ["1"]
POLL_SECONDS = 0.05
_FINISHED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]

log = logging.getLogger(__name__)


@event.listens_for(Engine, "connect")
def _spare_the_disk(connection: object, _: object) -> None:
    """A power cut may lose the queue's last changes, since the site's rows bring them back."""
    if isinstance(connection, sqlite3.Connection):
        for setting in "journal_mode=WAL", "synchronous=NORMAL", "cache_size=-256":
            connection.execute(f"PRAGMA {setting}")


@cache
def client() -> DBOSClient:
    """This process's connection to the queue."""
    return DBOSClient(
        system_database_url=config.current().queue_url,
        system_database_pool_size=2,
        application_name=APPLICATION,
        retry_connection_errors=False,
    )


def create() -> None:
    """Make or upgrade the queue."""
    settings = config.current()
    try:
        DBOS.migrate(settings.queue_url)
    except DBAPIError as error:
        where = "the schema dbos" if settings.database else f"{settings.data}/{config.QUEUE_FILE}"
        raise UserError(f"{where}: {error.orig}") from None
    _delete(app_version=OLD_VERSIONS)
    client().register_queue(
        QUEUE, worker_concurrency=1, partition_concurrency=1, polling_interval_sec=POLL_SECONDS
    )


def enqueue(job: Job, seat: str | None = None) -> None:
    """Ask for a job to be done. Asking twice does no harm, and a sweep makes up for a failure."""
    options: EnqueueOptions = {
        "queue_name": QUEUE,
        "queue_partition_key": str(job.user),
        "workflow_name": WORKFLOW,
        "workflow_id": str(job),
        "app_version": VERSION,
    }
    if seat:
        # With no priority it goes first, so it never keeps its seat while its user's verdicts wait.
        options["deduplication_id"] = seat
    else:
        options["priority"] = job.number
    try:
        client().enqueue(options, job.work.value, *job[1:])
    except dbos_errors.DBOSQueueDeduplicatedError:
        pass  # Another worker has just filled the seat.
    except SQLAlchemyError as error:
        log.warning("The queue did not take %s yet: %s", job, str(error).partition("\n")[0])


def relay(bell: Bell, queued: Callable[[], None] = lambda: None) -> None:
    """Queue the submissions that the server rings about, until it ends."""
    while not bell.is_cut(0):
        for note in bell.notes(60):
            number, user = map(int, note.split())
            enqueue(Job(Work.JUDGE, number, user=user))
            queued()


def seat_chores() -> None:
    """Queue as many chores as there are free seats."""
    if due := jobs.chores():
        made = {
            job.workflow_id: job.deduplication_id for job in _find(workflow_id_prefix=jobs.CHORE)
        }
        free = set(map(str, range(jobs.share()))) - set(made.values())
        for job, seat in zip((job for job in due if str(job) not in made), free):
            enqueue(job, seat)


def holders() -> dict[str, str | None]:
    """The name of the worker that has each claimed job."""
    return {job.workflow_id: job.executor_id for job in _find(status="PENDING")}


def sweep(dropped: set[str]) -> None:
    """Queue the `dropped` jobs again, and those of dead workers, and make any that is missing."""
    held = holders()
    alive = set(jobs.live_workers().values_list("name", flat=True))
    for name, worker in held.items():
        if worker not in alive or name in dropped:
            log.warning("Worker %s no longer has %s, which goes back in the queue", worker, name)
            client().resume_workflow(name)

    share = jobs.share()
    if (queue := client().retrieve_queue(QUEUE)) and queue.partition_concurrency != share:
        queue.set_partition_concurrency(share)

    # This keeps the queue small, and frees the name of a job that left its work undone.
    _delete(status=_FINISHED)
    if due := {str(job): job for job in jobs.verdicts()}:
        present = {job.workflow_id for job in _find(workflow_ids=list(due))}
        for name, job in due.items():
            if name not in present:
                enqueue(job)
    seat_chores()


def _find(**filters: Any) -> list[WorkflowStatus]:
    return client().list_workflows(load_input=False, load_output=False, **filters)


def _delete(**filters: Any) -> None:
    while found := _find(limit=1000, **filters):
        client().delete_workflows([job.workflow_id for job in found])
