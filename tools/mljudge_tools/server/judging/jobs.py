"""The queue. A pending submission's row is the truth, and its DBOS job is made again if lost."""

import logging
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from datetime import timedelta
from functools import cache

from dbos import DBOS, DBOSClient, EnqueueOptions
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from sqlalchemy.exc import SQLAlchemyError

from mljudge_tools.server import config
from mljudge_tools.server.models import Bundle, Problem, Submission, Worker

APPLICATION = "mljudge"
# DBOS gives a job only to workers of the version that began it, so this outlives upgrades.
APPLICATION_VERSION = "1"
QUEUE = "judging"
JUDGE, DRAW = "judge", "draw"
POLL_SECONDS = 0.05
HEARTBEAT_SECONDS = 2
DEAD_AFTER = timedelta(seconds=10)
DRAW_PRIORITY, REJUDGE_PRIORITY = 1_000, 1_000_000
_BATCH = 200
_FINISHED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]

log = logging.getLogger(__name__)


@cache
def client() -> DBOSClient:
    """This process's connection to the queue."""
    return DBOSClient(
        system_database_url=config.current().queue_url,
        application_name=APPLICATION,
        retry_connection_errors=False,
    )


def create_queue() -> None:
    """Make or upgrade the queue's tables."""
    settings = config.current()
    if not settings.database:
        with closing(sqlite3.connect(f"{settings.data}/{config.QUEUE_FILE}")) as connection:
            connection.execute("PRAGMA journal_mode=WAL")
    DBOS.migrate(settings.queue_url)
    client().register_queue(QUEUE, worker_concurrency=1, polling_interval_sec=POLL_SECONDS)


def enqueue(number: int, round: int, priority: int) -> None:
    """Ask for a submission to be judged, lowest priority first. Asking twice does no harm."""
    _ask(JUDGE, _job_id(number, round), priority, number, round)


def draw_ahead(problems: Iterable[Problem]) -> None:
    """Have tests drawn before the first submission needs them, since that can take seconds."""
    undrawn = Bundle.objects.filter(problem__in=problems, tests=None)
    for number in undrawn.values_list("problem", flat=True):
        _ask(DRAW, f"tests-{number}", DRAW_PRIORITY, number)


def _ask(workflow: str, job: str, priority: int, *arguments: int) -> None:
    options: EnqueueOptions = {
        "queue_name": QUEUE,
        "workflow_name": workflow,
        "workflow_id": job,
        "app_version": APPLICATION_VERSION,
        "priority": priority,
    }
    try:
        client().enqueue(options, *arguments)
    except SQLAlchemyError as error:
        log.warning("The queue did not take %s yet: %s", job, error)


def _job_id(number: int, round: int) -> str:
    return f"submission-{number}-{round}"


def rejudge(submissions: QuerySet[Submission]) -> int:
    """Have submissions judged again, after new ones. Each keeps its verdict until then."""
    graded = submissions.filter(kind=Submission.Kind.GRADED)
    return graded.update(pending=True, rejudges=F("rejudges") + 1, attempts=0)


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen__gt=Now() - DEAD_AFTER)


def beat(name: str) -> None:
    """Record that a worker is alive."""
    if not Worker.objects.filter(name=name).update(seen=Now()):
        Worker.objects.create(name=name, seen=Now())


def sweep() -> None:
    """Move on the jobs of dead workers, and give a job to pending submissions that have none."""
    queue = client()
    running = _jobs(status=["PENDING"])
    Worker.objects.filter(seen__lte=Now() - DEAD_AFTER).delete()
    alive = set(Worker.objects.values_list("name", flat=True))
    for job, worker in running.items():
        if worker not in alive:
            log.warning("Worker %s is gone; %s goes back in the queue", worker, job)
            queue.resume_workflow(job, queue_name=QUEUE)

    # This keeps the queue small, and lets a job that failed be made again below.
    if finished := _jobs(status=_FINISHED):
        queue.delete_workflows(list(finished))

    pending = Submission.objects.filter(pending=True).order_by("rejudges", "id")
    if wanted := {_job_id(*row): row for row in pending.values_list("id", "rejudges")[:_BATCH]}:
        present = _jobs(ids=list(wanted))
        for job, (number, round) in wanted.items():
            if job not in present:
                enqueue(number, round, REJUDGE_PRIORITY if round else 1)


def _jobs(status: list[str] | None = None, ids: list[str] | None = None) -> dict[str, str | None]:
    found = client().list_workflows(
        status=status, workflow_ids=ids, limit=10 * _BATCH, load_input=False, load_output=False
    )
    return {job.workflow_id: job.executor_id for job in found}
