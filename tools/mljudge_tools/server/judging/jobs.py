"""The jobs that the site's rows call for. A row is the truth, and a lost job is made from it."""

import time
from collections.abc import Iterable
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from mljudge_tools.server.models import Bundle, Problem, Submission, Worker

HEARTBEAT_SECONDS = 2
DEAD_AFTER = timedelta(seconds=10)
CHORE = "chore-"  # How a chore's name begins.
_BATCH = 200


class Work(StrEnum):
    JUDGE = "judge"
    DRAW = "draw"
    LOCATE = "locate"


class Job(NamedTuple):
    """`number` is a submission's, or for drawing tests a problem's."""

    work: Work
    number: int
    rejudges: int = 0
    user: int | None = None

    def __str__(self) -> str:
        return f"{CHORE * self.is_chore}{self.work}-{self.number}-{self.rejudges}"

    @property
    def is_chore(self) -> bool:
        """Whether it is anything but a submission's first verdict."""
        return self.work != Work.JUDGE or self.rejudges > 0


def rejudge(submissions: QuerySet[Submission]) -> int:
    """Have submissions judged again, after new ones. Each keeps its verdict until then."""
    return submissions.filter(kind=Submission.Kind.GRADED).update(
        pending=True, rejudges=F("rejudges") + 1, attempts=0, retry_at=None, locating=False
    )


def draw_ahead(problems: Iterable[Problem]) -> None:
    """Have tests drawn before the first submission needs them, since that can take seconds."""
    undrawn = Bundle.objects.filter(problem__in=problems, tests=None, wanted=False)
    if undrawn.exists():
        undrawn.update(wanted=True)


def verdicts() -> list[Job]:
    """A batch of the first verdicts that should be in the queue or in a worker's hands."""
    if (retries := Submission.objects.filter(retry_at__lte=time.time())).exists():
        retries.update(pending=True, retry_at=None)
    return _jobs(Work.JUDGE, _new().order_by("id"))


def chores() -> list[Job]:
    """A batch of the chores that no first verdict should go before, the most urgent first."""
    if verdicts_wait():
        return []
    rows = Submission.objects.exclude(user__in=_new().values("user"))
    undrawn = Bundle.objects.filter(wanted=True).values_list("pk", flat=True)
    return [
        *_jobs(Work.JUDGE, rows.filter(pending=True).order_by("rejudges", "id")),
        *(Job(Work.DRAW, problem) for problem in undrawn),
        # The author of the newest is the likeliest to be still looking.
        *_jobs(Work.LOCATE, rows.filter(locating=True).order_by("-id")),
    ]


def _new() -> QuerySet[Submission]:
    return Submission.objects.filter(pending=True, rejudges=0)


def _jobs(work: Work, rows: QuerySet[Submission]) -> list[Job]:
    return [Job(work, *row) for row in rows.values_list("id", "rejudges", "user")[:_BATCH]]


def verdicts_wait(author: int | None = None) -> bool:
    """Whether a first verdict is awaited by a user whom no worker serves, or by `author`."""
    served = _new().filter(attempts__gt=0).values("user")
    return _new().filter(~Q(user__in=served) | Q(user=author)).exists()


def share() -> int:
    """How many workers one user may hold, and how many the chores may."""
    return max(live_workers().count() - 1, 1)


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen__gt=Now() - DEAD_AFTER)


def beat(name: str) -> None:
    """Record that a worker is alive, and forget the dead."""
    with transaction.atomic():
        if not Worker.objects.filter(name=name).update(seen=Now()):
            Worker.objects.create(name=name, seen=Now())
    Worker.objects.filter(seen__lte=Now() - DEAD_AFTER).delete()
