"""The queue. A row that says it is waiting is a job, and a worker's row names the job it holds.

So a job is stored together with its submission, and is free again once its worker is gone.
"""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from mljudge_tools.server.judging import bell
from mljudge_tools.server.models import Bundle, Problem, Submission, User, Worker

HEARTBEAT_SECONDS = 2
DEAD_AFTER = timedelta(seconds=10)
# Each submission that a user has waiting lets others' from this much later go before their next.
SETBACK_SECONDS = 60


class Work(StrEnum):
    JUDGE = "judge"
    DRAW = "draw"
    LOCATE = "locate"


class Job(NamedTuple):
    """`number` is a submission's, or for drawing tests a problem's."""

    work: Work
    number: int
    user: int | None = None

    def __str__(self) -> str:
        return f"{self.work} {self.number}"


def turn(user: User) -> float:
    """The place in the queue for a user's new submission."""
    waiting = Submission.objects.filter(user=user, pending=True, rejudges=0).count()
    return time.time() + SETBACK_SECONDS * waiting


def wake() -> None:
    """Tell an idle worker that there is a job, once that is committed."""
    transaction.on_commit(bell.ends()[0].ring)


def rejudge(submissions: QuerySet[Submission]) -> int:
    """Have submissions judged again, after new ones. Each keeps its verdict until then."""
    count = submissions.filter(kind=Submission.Kind.GRADED).update(
        pending=True, rejudges=F("rejudges") + 1, attempts=0, retry_at=None, locating=False
    )
    wake()
    return count


def draw_ahead(problems: Iterable[Problem]) -> None:
    """Have tests drawn before the first submission needs them, since that can take seconds."""
    undrawn = Bundle.objects.filter(problem__in=problems, tests=None, wanted=False)
    if undrawn.exists() and undrawn.update(wanted=True):
        wake()


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen__gt=Now() - DEAD_AFTER)


def beat(name: str) -> None:
    """Record that a worker is alive, forget the dead, and queue what is due for another try."""
    with transaction.atomic():
        if not Worker.objects.filter(name=name).update(seen=Now()):
            Worker.objects.create(name=name, seen=Now())
    Worker.objects.filter(seen__lte=Now() - DEAD_AFTER).delete()
    Submission.objects.filter(retry_at__lte=time.time()).update(pending=True, retry_at=None)


def take(name: str) -> Job | None:
    """Let go of the job that a worker holds, and give it the next one, if there is one for it."""
    with transaction.atomic():
        workers = live_workers().select_for_update().order_by("name")
        job = _next([worker for worker in workers if worker.name != name])
        held = {"job": str(job), "holder": job.user} if job else {"job": "", "holder": None}
        own = Worker.objects.filter(name=name)
        if job is None:
            own.exclude(job="").update(**held)
        elif not own.update(seen=Now(), **held):
            return None  # It was taken for dead, and its next heartbeat brings it back.
        elif job.work != Work.DRAW:
            Submission.objects.filter(pk=job.number).update(attempts=F("attempts") + 1)
    return job


def _next(others: Sequence[Worker]) -> Job | None:
    """Verdicts go first. Neither one user nor all other work together gets the last worker."""
    held: dict[str, list[int]] = {work: [] for work in Work}
    for work, number in (worker.job.split() for worker in others if worker.job):
        held[work].append(int(number))
    holders = Counter(worker.holder for worker in others if worker.holder)
    served = [user for user, count in holders.items() if count == len(others)]
    free = Submission.objects.exclude(user__in=served).values_list("id", "user")
    waiting = free.filter(pending=True).exclude(pk__in=held[Work.JUDGE])
    if found := waiting.order_by("rejudges", "turn", "id").first():
        return Job(Work.JUDGE, *found)
    if others and len(held[Work.DRAW] + held[Work.LOCATE]) == len(others):
        return None
    undrawn = Bundle.objects.filter(wanted=True).exclude(pk__in=held[Work.DRAW])
    if problem := undrawn.values_list("pk", flat=True).first():
        return Job(Work.DRAW, problem)
    # The newest go first, since their authors are still looking.
    found = free.filter(locating=True).exclude(pk__in=held[Work.LOCATE]).order_by("-id").first()
    return found and Job(Work.LOCATE, *found)
