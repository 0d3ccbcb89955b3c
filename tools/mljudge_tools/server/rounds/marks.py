"""What each student has earned in a round, worked out from the submissions."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from mljudge.results import tidy
from mljudge_tools.server.models import Problem, Round, Submission, User
from mljudge_tools.server.models.rounds import Entry

DAY_SECONDS = 24 * 3600
_UNSETTLED = frozenset({"", "JE"})


@dataclass(slots=True)
class Cell:
    """One user on one problem. `seconds` is how long after the start the points were reached."""

    solved: bool = False
    full: bool = False  # No later submission can do better.
    points: float = 0
    seconds: float = 0
    rejected: int = 0
    unknown: int = 0  # Frozen, or not judged yet.
    days_late: int = 0
    overridden: bool = False

    @property
    def minute(self) -> int:
        return int(self.seconds // 60)

    @property
    def tries(self) -> int:
        return self.rejected + self.solved


Cells = dict[int, Cell]  # By problem.


def total(cells: Cells) -> float:
    return tidy(sum([cell.points for cell in cells.values()]))


def marked_entries(round: Round, marked: Iterable[int]) -> list[Entry]:
    """A round's problems, with those of `marked` that have since been hidden from practice."""
    listed = {entry.problem.pk for entry in round.entries}
    hidden = Problem.objects.filter(pk__in=set(marked) - listed).only("slug", "title", "max_score")
    return round.entries + [Entry("", problem, problem.max_score) for problem in hidden]


def marks(round: Round, user: User | None = None, frozen: bool = False) -> dict[int, Cells]:
    """The cells of everyone who has any, by user. `frozen` hides what a freeze hides.

    For one `user`, what they submitted as staff is included, so that staff can try a round.
    """
    if round.is_main:  # Hiding a problem from practice takes nobody's marks away.
        weights = dict(Problem.objects.values_list("pk", "max_score"))
    else:
        weights = {entry.problem.pk: entry.weight for entry in round.entries}
    whose = {"user": user} if user else {}
    submissions = Submission.objects.filter(round=round, **whose)
    if user and user.is_staff:
        submissions = submissions.filter(kind=Submission.Kind.GRADED)
    else:
        submissions = submissions.filter(counts=True)
    usual = _seconds(round.deadlines(None))
    extended = {
        one.user_id: _seconds(round.deadlines(one)) for one in round.extensions.filter(**whose)
    }
    punctual = min(map(min, [usual, *extended.values()]))  # Until then nobody is late.
    start = round.start.timestamp() if round.start else math.inf
    freeze = round.frozen_since.timestamp() if frozen and round.frozen_since else math.inf
    icpc, penalty = round.icpc, round.late_penalty / 100

    found: dict[int, Cells] = defaultdict(lambda: defaultdict(Cell))
    # A scoreboard spends its time here, so no column is read and no function called without need.
    fields = ["timestamp", "user", "problem", "verdict"] + ([] if icpc else ["score", "max_score"])
    for row in submissions.order_by("timestamp").values_list(*fields).iterator():
        timestamp, author, problem, verdict, score, max_score = row + (0, 0) if icpc else row  # noqa: RUF005
        if problem not in weights:
            continue
        days_late = 0
        if timestamp > punctual:
            due, end = extended.get(author, usual)
            if timestamp > end:
                continue
            days_late = math.ceil(max(0, timestamp - due) / DAY_SECONDS)
        cell = found[author][problem]
        if cell.full or (verdict == "CE" and timestamp < freeze):
            continue
        if timestamp >= freeze or verdict in _UNSETTLED:
            cell.unknown += 1
            continue
        accepted = verdict == "AC"
        if not (max_score or score):
            points = weights[problem] if accepted else 0
        else:  # A problem whose scores have no maximum gives them as they are.
            points = weights[problem] * score / max_score if max_score else score
        if days_late:
            points *= max(0, 1 - penalty * days_late)
        if points > cell.points or (accepted and not cell.solved and points == cell.points):
            cell.points, cell.days_late = points, days_late
            cell.seconds = timestamp - start if timestamp > start else 0
        if accepted:
            cell.solved, cell.full = True, icpc or 0 < max_score <= score
        elif not cell.solved:
            cell.rejected += 1

    if not icpc and freeze == math.inf:
        for override in round.overrides.filter(problem__in=weights, **whose):
            cell = found[override.user_id][override.problem_id]
            cell.points, cell.overridden = override.points, True
    return {author: dict(cells) for author, cells in found.items()}


def _seconds(deadlines: tuple[datetime | None, datetime | None]) -> list[float]:
    return [moment.timestamp() if moment else math.inf for moment in deadlines]


def own_marks(round: Round, user: User | None) -> Cells:
    return marks(round, user).get(user.pk, {}) if user else {}


def unsettled(rounds: Iterable[Round]) -> tuple[int, int]:
    """How many submissions that count are waiting for a verdict, and how many had a judge error."""
    counted = Submission.objects.filter(counts=True).order_by()
    numbers = {round.pk for round in rounds}
    waiting = counted.filter(pending=True).values_list("round", flat=True)
    failed = counted.filter(round__in=numbers, verdict="JE", pending=False)
    return sum(number in numbers for number in waiting), failed.count()
