"""Standings: marks put in order."""

import threading
import time
from itertools import chain
from operator import attrgetter, itemgetter
from typing import NamedTuple

from mljudge_tools.server.models import Round, User
from mljudge_tools.server.models.rounds import Entry
from mljudge_tools.server.rounds.marks import Cell, Cells, marked_entries, marks, total

PENALTY_MINUTES = 20


class Person(NamedTuple):
    """A user as tables show them. A thousand of these are read much faster than models."""

    pk: int
    username: str
    name: str
    email: str
    student_id: str
    section: str
    role: str
    is_active: bool

    @property
    def handle(self) -> str:
        """The username as others may see it: an email address loses its domain."""
        return self.username.partition("@")[0] or self.username


def people() -> list[Person]:
    everyone = map(Person._make, User.objects.values_list(*Person._fields))
    return sorted(everyone, key=lambda person: person.username.lower())


class Row(NamedTuple):
    """Its figures are worked out when asked for, since a page shows few of a board's rows."""

    rank: int
    person: Person
    cells: Cells

    @property
    def solved(self) -> int:
        return sum([cell.solved for cell in self.cells.values()])

    @property
    def score(self) -> float:
        return total(self.cells)

    @property
    def penalty(self) -> int:
        solved = [cell for cell in self.cells.values() if cell.solved]
        return sum([cell.minute + PENALTY_MINUTES * cell.rejected for cell in solved])

    @property
    def minute(self) -> int:
        """It breaks ties: it is when the last problem was solved, or the score was reached."""
        return max(self.cells.values(), key=attrgetter("seconds"), default=Cell()).minute


class Board(NamedTuple):
    entries: list[Entry]
    rows: list[Row]


def standings(round: Round, frozen: bool = False) -> Board:
    """A round's standings. `frozen` hides what a freeze hides."""
    cells = marks(round, frozen=frozen)
    entries = marked_entries(round, chain.from_iterable(cells.values()))
    unranked = set(round.unranked.values_list("pk", flat=True))
    rows = [
        Row(0, person, cells[person.pk])
        for person in people()
        if person.pk in cells and person.pk not in unranked
    ]

    def merit(row: Row) -> tuple[float, int, int]:
        if round.icpc:
            return -row.solved, row.penalty, row.minute
        # Only a contest is a race; elsewhere equal scores share a rank.
        return -row.score, 0, row.minute if round.kind == Round.Kind.CONTEST else 0

    ranks: dict[tuple[float, int, int], int] = {}
    merits = sorted(zip(map(merit, rows), rows), key=itemgetter(0))
    ranked = [
        Row(ranks.setdefault(earned, place), row.person, row.cells)
        for place, (earned, row) in enumerate(merits, 1)
    ]
    return Board(entries, ranked)


class Recent:
    """Shares large boards between visitors for a moment, so that they cannot hog the server."""

    WORTH_KEEPING_SECONDS = 0.05
    KEPT_SECONDS = 2.0

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[object, tuple[float, Board]] = {}

    def public_standings(self, round: Round) -> Board:
        """The standings that contestants may see."""
        rules = round.pk, round.version, round.frozen_since
        with self._lock:
            now = time.monotonic()
            self._kept = {key: kept for key, kept in self._kept.items() if now < kept[0]}
            if rules in self._kept:
                return self._kept[rules][1]
            began = time.thread_time()
            board = standings(round, frozen=True)
            if time.thread_time() - began > self.WORTH_KEEPING_SECONDS:
                self._kept[rules] = time.monotonic() + self.KEPT_SECONDS, board
            return board
