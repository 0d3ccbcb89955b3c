"""Standings: marks put in order."""

import threading
import time
from itertools import chain
from typing import NamedTuple

from mljudge_tools.server.models import Round, User
from mljudge_tools.server.models.rounds import Entry
from mljudge_tools.server.rounds.marks import Cells, marked_entries, marks, total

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
    """`minute` breaks ties: it is when the last problem was solved, or the score was reached."""

    rank: int
    person: Person
    solved: int
    score: float
    penalty: int
    minute: int
    cells: Cells


class Board(NamedTuple):
    entries: list[Entry]
    rows: list[Row]


def standings(round: Round, frozen: bool = False) -> Board:
    """A round's standings. `frozen` hides what a freeze hides."""
    cells = marks(round, frozen=frozen)
    entries = marked_entries(round, chain.from_iterable(cells.values()))
    unranked = set(round.unranked.values_list("pk", flat=True))
    rows = [
        _row(person, cells[person.pk])
        for person in people()
        if person.pk in cells and person.pk not in unranked
    ]

    def merit(row: Row) -> tuple[float, int, int]:
        if round.icpc:
            return -row.solved, row.penalty, row.minute
        # Only a contest is a race; elsewhere equal scores share a rank.
        return -row.score, 0, row.minute if round.kind == Round.Kind.CONTEST else 0

    ranks: dict[tuple[float, int, int], int] = {}
    ranked = [
        Row(ranks.setdefault(merit(row), place), *row[1:])
        for place, row in enumerate(sorted(rows, key=merit), 1)
    ]
    return Board(entries, ranked)


def _row(person: Person, cells: Cells) -> Row:
    solved, penalty, seconds = 0, 0, 0.0
    for cell in cells.values():
        if cell.solved:
            solved += 1
            penalty += cell.minute + PENALTY_MINUTES * cell.rejected
        if cell.seconds > seconds:
            seconds = cell.seconds
    return Row(0, person, solved, total(cells), penalty, int(seconds // 60), cells)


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
