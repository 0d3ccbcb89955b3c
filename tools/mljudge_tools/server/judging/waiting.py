"""Hold a request until its submission changes, so that a client need not keep asking.

A view checks who asks, answers as usual, and marks the answer with `held`. The server then waits
outside Django, with no database connection, and runs the view again.
"""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse

from mljudge_tools.server.judging import bell
from mljudge_tools.server.models import Submission

KEY = "mljudge.wait"
MAX_WAITING = 250
WAIT_SECONDS = 20
POLL_SECONDS = 0.1
# That judging has begun is news only if the verdict does not follow at once.
BEGUN_SECONDS = 1

Response = TypeVar("Response", bound=HttpResponse)


@dataclass(eq=False)
class Wait:
    """A request that waits, and what it has seen of its submission."""

    number: int
    pending: bool
    begun: bool
    until: float = field(default_factory=lambda: time.monotonic() + WAIT_SECONDS)
    over: threading.Event = field(default_factory=threading.Event)


def held(request: HttpRequest, response: Response, submission: Submission) -> Response:
    """The response, which a request with `?wait` gets only once there is news or time is up."""
    unfinished = submission.pending or submission.locating
    if unfinished and request.method == "GET" and "wait" in request.GET:
        request.META[KEY] = Wait(submission.pk, submission.pending, submission.attempts > 0)
    return response


class Watcher:
    """Looks after all waiting requests with one query."""

    def __init__(self) -> None:
        self._waits: set[Wait] = set()
        self._room = threading.Semaphore(MAX_WAITING)
        threading.Thread(target=self._watch, daemon=True).start()

    def wait(self, wait: Wait) -> bool:
        """Block until there is news or time is up. False, at once, if too many are waiting."""
        if not self._room.acquire(blocking=False):
            return False
        self._waits.add(wait)
        bell.ends()[1].ring()  # The news may have come since the view looked.
        wait.over.wait(WAIT_SECONDS)
        self._waits.discard(wait)
        self._room.release()
        return True

    def _watch(self) -> None:
        while True:
            list(bell.ends()[0].notes(POLL_SECONDS))
            if waits := list(self._waits):
                try:
                    _release(waits)
                except DatabaseError:
                    with suppress(DatabaseError):
                        close_old_connections()


def _release(waits: list[Wait]) -> None:
    rows = Submission.objects.filter(pk__in={wait.number for wait in waits}).order_by()
    states = {pk: rest for pk, *rest in rows.values_list("pk", "pending", "locating", "attempts")}
    now = time.monotonic()
    for wait in waits:
        pending, locating, attempts = states.get(wait.number, (False, False, 0))
        if attempts and not wait.begun:
            wait.begun, wait.until = True, min(wait.until, now + BEGUN_SECONDS)
        if pending != wait.pending or not (pending or locating) or now >= wait.until:
            wait.over.set()
