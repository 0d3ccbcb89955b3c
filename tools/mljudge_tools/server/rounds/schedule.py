"""Where a round stands for one visitor, as pages show it."""

import hashlib
from datetime import datetime
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import timezone

from mljudge_tools.server.models import Message, Round
from mljudge_tools.server.rounds.access import Access


class Schedule:
    """`due` and `end` are the visitor's own."""

    def __init__(self, access: Access, round: Round) -> None:
        self.access, self.round = access, round
        self.due, self.end = access.deadlines(round)
        self.extended = (self.due, self.end) != (round.due, round.end)

    @cached_property
    def phase(self) -> str:
        if not self.round.started:
            return "upcoming"
        if not self.access.is_open(self.round):
            return "over"
        return "late" if self.due and self.due <= timezone.now() else "open"

    @property
    def next(self) -> tuple[str, datetime] | None:
        """What happens next, and when."""
        words, moment = {
            "upcoming": ("starts", self.round.start),
            "open": ("is due", self.due) if self.due else ("ends", self.end),
            "late": ("is past due, and closes", self.end),
            "over": ("", None),
        }[self.phase]
        return (words, moment) if moment else None

    @property
    def has_scoreboard(self) -> bool:
        return self.access.may_see_scoreboard(self.round)

    @property
    def messages(self) -> QuerySet[Message]:
        """The announcements and questions that the visitor may read, the newest first."""
        user = self.access.user
        if user is None:
            return Message.objects.none()
        return self.round.messages.filter(Q() if user.is_staff else Q(public=True) | Q(asker=user))

    @cached_property
    def news(self) -> Message | None:
        """For staff the latest open question, and for others the latest word from staff."""
        unanswered = Q(answer="")
        return self.messages.filter(unanswered if self.access.staff else ~unanswered).first()


def stamp(access: Access, shown: Schedule | None) -> str:
    """Changes whenever an open page should be brought up to date."""
    schedules = [Schedule(access, one) for one in access.rounds]
    state: list[object] = [
        (
            one.round.pk,
            one.round.version,
            one.round.frozen_since,
            one.round.over,
            one.phase,
            one.next,
        )
        for one in schedules
    ]
    if shown and (news := shown.news):
        state.append(news.time)
    return hashlib.sha256(repr(state).encode()).hexdigest()[:16]
