"""Every student's marks, for the whole course and for one round."""

from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from mljudge.results import tidy
from mljudge_tools.server.accounts.roles import staff_only
from mljudge_tools.server.models import Round, User
from mljudge_tools.server.models.rounds import Entry
from mljudge_tools.server.rounds.access import access_of
from mljudge_tools.server.rounds.frame import page
from mljudge_tools.server.rounds.marks import Cells, marked_entries, marks, total, unsettled
from mljudge_tools.server.rounds.scoreboard import Person, people

ROWS_A_PAGE = 100


class Column(NamedTuple):
    """One round in the gradebook. `cells` are by user."""

    round: Round
    entries: list[Entry]
    cells: dict[int, Cells]
    closed: bool
    still_open: Container[int]  # Users whose extension has not run out.

    @classmethod
    def of(cls, round: Round) -> "Column":
        now, cells = timezone.now(), marks(round)
        entries = marked_entries(round, (problem for own in cells.values() for problem in own))
        extended = set(round.extensions.filter(end__gt=now).values_list("user", flat=True))
        return cls(round, entries, cells, round.end is not None and round.end <= now, extended)

    @property
    def out_of(self) -> float:
        return tidy(sum(entry.weight for entry in self.entries))

    def points(self, person: Person) -> float | None:
        """None where there is no mark: the round is not theirs, or they may still hand in."""
        if person.pk in self.cells:
            return total(self.cells[person.pk])
        missed = (
            self.closed and person.pk not in self.still_open and self.round.is_for(person.section)
        )
        return 0 if missed else None


def students(columns: list[Column]) -> list[Person]:
    """Those whom the rounds are for, and anyone else who earned marks in them as a student."""
    return [
        person
        for person in people()
        if any(
            person.pk in column.cells
            or (
                person.role == User.Role.STUDENT
                and (len(columns) > 1 or column.round.is_for(person.section))
            )
            for column in columns
        )
    ]


def _listing(request: HttpRequest, columns: list[Column]) -> dict[str, Any]:
    """The page of students that the search asks for, and whether their marks are final."""
    everyone = students(columns)
    words, section = request.GET.get("q", "").strip().casefold(), request.GET.get("section")
    found = [person for person in everyone if not section or person.section == section]
    exact = [person for person in found if words and words in _names(person)]
    found = exact or [person for person in found if words in "\n".join(_names(person))]
    waiting, failed = unsettled(column.round for column in columns)
    return {
        "part": Paginator(found, ROWS_A_PAGE).get_page(request.GET.get("page")),
        "sections": sorted({person.section for person in everyone} - {""}),
        "waiting": waiting,
        "failed": failed,
    }


def _names(person: Person) -> Iterable[str]:
    return [
        name.casefold() for name in (person.username, person.name, person.email, person.student_id)
    ]


@require_safe
@staff_only
def gradebook(request: HttpRequest) -> HttpResponse:
    columns = [Column.of(round) for round in access_of(request).rounds]
    listing = _listing(request, columns)
    rows = []
    for person in listing["part"]:
        points = [(column.round, column.points(person)) for column in columns]
        earned = sum(mark or 0 for round, mark in points if round.kind != Round.Kind.PRACTICE)
        rows.append((person, points, tidy(earned)))
    return page(request, "course/gradebook", None, columns=columns, rows=rows, **listing)


@require_safe
@staff_only
def round_marks(request: HttpRequest, round: str) -> HttpResponse:
    column = Column.of(access_of(request).round(round))
    listing = _listing(request, [column])
    entries = [] if column.round.is_main else column.entries
    extended = set(column.round.extensions.values_list("user", flat=True))
    rows = [
        (
            person,
            [own.get(entry.problem.pk) for entry in entries],
            column.points(person),
            person.pk in extended,
        )
        for person in listing["part"]
        for own in [column.cells.get(person.pk, {})]
    ]
    return page(
        request, "course/marks", column.round, column=column, entries=entries, rows=rows, **listing
    )
