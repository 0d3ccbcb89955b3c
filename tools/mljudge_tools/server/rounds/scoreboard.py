"""Standings, worked out from the submissions."""

import math
import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from mljudge_tools.server.models import Contest, Problem, Submission, User

PENALTY_MINUTES = 20


@dataclass(slots=True)
class Cell:
    """One user on one problem. `seconds` is when the best score was reached."""

    solved: bool = False
    score: int = 0
    seconds: float = 0
    rejected: int = 0
    unknown: int = 0  # Frozen, or not judged yet.

    @property
    def minute(self) -> int:
        return int(self.seconds // 60)

    @property
    def tries(self) -> int:
        return self.rejected + self.solved


class Row(NamedTuple):
    rank: int
    user: int
    username: str
    name: str
    email: str
    solved: int
    score: int
    penalty: int
    cells: dict[int, Cell]

    @property
    def handle(self) -> str:
        """The username as others may see it: an email address loses its domain."""
        return self.username.partition("@")[0] or self.username


class Board(NamedTuple):
    problems: list[Problem]
    rows: list[Row]


def standings(contest: Contest | None, frozen: bool = False) -> Board:
    """A contest's standings, or those of practice. `frozen` hides what a freeze hides."""
    listed = contest.problems.all() if contest else Problem.objects.filter(in_practice=True)
    problems = list(listed.only("slug", "title"))
    submissions = Submission.objects.filter(contest=contest, kind=Submission.Kind.GRADED)
    start, freeze = 0.0, math.inf
    if contest:
        start = contest.start.timestamp()
        submissions = submissions.filter(timestamp__range=(start, contest.end.timestamp()))
        if frozen and contest.frozen_since:
            freeze = contest.frozen_since.timestamp()
    icpc = contest is not None and contest.scoring == Contest.Scoring.ICPC
    fields = "timestamp", "user", "problem", "verdict", "score"
    results = submissions.order_by("timestamp").values_list(*fields).iterator()
    cells = _cells(results, {problem.pk for problem in problems}, start, freeze)

    entries = []
    ranked = User.objects.filter(is_staff=False, is_active=True)
    for user, username, name, email in ranked.values_list("id", "username", "name", "email"):
        if own := cells.get(user):
            solved = [cell for cell in own.values() if cell.solved]
            score = sum(cell.score for cell in own.values())
            penalty = sum(cell.minute + PENALTY_MINUTES * cell.rejected for cell in solved)
            if icpc:
                merit = -len(solved), penalty, max((cell.minute for cell in solved), default=0)
            else:
                # Practice has no clock, so equal scores share a rank.
                last = max(cell.minute for cell in own.values()) if contest else 0
                merit = -score, 0, last
            row = Row(0, user, username, name, email, len(solved), score, penalty, own)
            entries.append((merit, row))
    entries.sort(key=lambda entry: (entry[0], entry[1].username.lower()))
    ranks: dict[tuple[int, int, int], int] = {}
    rows = [
        row._replace(rank=ranks.setdefault(merit, place))
        for place, (merit, row) in enumerate(entries, 1)
    ]
    return Board(problems, rows)


def _cells(
    results: Iterable[tuple[float, int, int, str, int]],
    problems: set[int],
    start: float,
    freeze: float,
) -> dict[int, dict[int, Cell]]:
    cells: dict[int, dict[int, Cell]] = defaultdict(lambda: defaultdict(Cell))
    for timestamp, user, problem, verdict, score in results:
        if problem not in problems:
            continue
        cell = cells[user][problem]
        if cell.solved:
            continue
        if timestamp >= freeze or verdict in ("", "JE"):
            cell.unknown += 1
        elif verdict != "CE":
            if verdict == "AC":
                cell.solved = True
            else:
                cell.rejected += 1
            if cell.solved or score > cell.score:
                cell.score, cell.seconds = score, timestamp - start
    return cells


class Recent:
    """Shares a large board between visitors for a moment, so that it cannot hog the server."""

    WORTH_KEEPING_SECONDS = 0.05
    KEPT_SECONDS = 2.0

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: tuple[object, float, Board] | None = None

    def public_standings(self, contest: Contest | None) -> Board:
        """The standings that contestants may see."""
        rules = contest and (contest.pk, contest.scoring, contest.end, contest.frozen_since)
        with self._lock:
            if self._kept and self._kept[0] == rules and time.monotonic() < self._kept[1]:
                return self._kept[2]
            began = time.thread_time()
            board = standings(contest, frozen=True)
            costly = time.thread_time() - began > self.WORTH_KEEPING_SECONDS
            self._kept = (rules, time.monotonic() + self.KEPT_SECONDS, board) if costly else None
            return board
