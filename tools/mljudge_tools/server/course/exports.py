"""Marks and standings as CSV files. None is given unasked while verdicts are missing."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from mljudge.results import tidy
from mljudge_tools.server.accounts.roles import staff_only
from mljudge_tools.server.course.gradebook import Column, students
from mljudge_tools.server.downloads import csv_response
from mljudge_tools.server.models import Round, User
from mljudge_tools.server.rounds.access import access_of
from mljudge_tools.server.rounds.marks import Cell, unsettled
from mljudge_tools.server.rounds.scoreboard import Row, people, standings

Table = Iterator[list[object]]
# Canvas takes a heading that ends in "(12)" for its assignment 12, and drops those of its totals.
_MISREAD = re.compile(r"\(\d+\)$|(Current|Final|Override) (Score|Points|Grade)")


def _download(
    request: HttpRequest, rounds: list[Round], name: str, rows: Table, bom: bool = True
) -> HttpResponse:
    """`rows` is worked out only after the check, so a verdict that arrives in between is in it."""
    waiting, failed = unsettled(rounds)
    if not (waiting or failed):
        return csv_response(name, rows, bom)
    if "provisional" in request.GET:
        return csv_response(f"{name}-provisional", rows, bom)
    missing = {"waiting": waiting, "failed": failed}
    return render(request, "server/course/unsettled.html", missing, status=409)


@require_safe
@staff_only
def results(request: HttpRequest, number: int | None = None) -> HttpResponse:
    round = Round.practice() if number is None else get_object_or_404(Round, pk=number)
    return _download(request, [round], f"results-{round.slug}", _standings(round))


def _standings(round: Round) -> Table:
    """The true standings, frozen or not, and then the students who submitted nothing."""
    board = standings(round)
    parts = (" minute", " tries") if round.icpc else ("",)
    yield [
        *("rank", "username", "name", "email", "solved", "penalty" if round.icpc else "score"),
        *(entry.problem.slug + part for entry in board.entries for part in parts),
        *("student id", "section"),
    ]
    done = {*(row.person.pk for row in board.rows), *round.unranked.values_list("pk", flat=True)}
    absent = [
        Row(0, person, {})
        for person in people()
        if person.pk not in done
        and person.role == User.Role.STUDENT
        and round.is_for(person.section)
    ]
    for row in board.rows + absent:
        person = row.person
        line: list[object] = [row.rank or "", person.username, person.name, person.email]
        line += [row.solved, row.penalty if round.icpc else row.score]
        for entry in board.entries:
            cell = row.cells.get(entry.problem.pk, Cell())
            line += (
                [cell.minute if cell.solved else "", cell.tries]
                if round.icpc
                else [tidy(cell.points)]
            )
        yield [*line, person.student_id, person.section]


@require_safe
@staff_only
def gradebook(request: HttpRequest, platform: str) -> HttpResponse:
    access, slug = access_of(request), request.GET.get("round")
    if platform not in _PLATFORMS:
        raise Http404
    rounds = [access.round(slug)] if slug else access.rounds
    name = f"{slug or 'gradebook'}-{platform}"
    # Some versions of Canvas cannot read a byte order mark before a quoted cell.
    return _download(request, rounds, name, _PLATFORMS[platform](rounds), bom=platform != "canvas")


def _headings(rounds: list[Round]) -> Iterable[str]:
    """Each round's title, or its address where the title would be mistaken for another column."""
    uses = Counter([*(round.title for round in rounds), *_CANVAS, *_MOODLE])
    return [
        round.slug if uses[round.title] > 1 or _MISREAD.search(round.title) else round.title
        for round in rounds
    ]


_CANVAS = "Student", "ID", "SIS User ID", "SIS Login ID", "Section"
_MOODLE = "Full name", "Username", "ID number", "Email address", "Section"


def _canvas(rounds: list[Round]) -> Table:
    """ID is Canvas's own number for a student. Left empty, the two after it are matched."""
    columns = [Column.of(round) for round in rounds]
    yield [*_CANVAS, *_headings(rounds)]
    yield ["Points Possible", "", "", "", "", *(column.out_of for column in columns)]
    for one in students(columns):
        names = one.name or one.username, "", one.student_id, one.username, one.section
        yield [*names, *(column.points(one) for column in columns)]


def _moodle(rounds: list[Round]) -> Table:
    columns = [Column.of(round) for round in rounds]
    yield [*_MOODLE, *_headings(rounds)]
    for one in students(columns):
        names = one.name, one.username, one.student_id, one.email, one.section
        yield [*names, *(column.points(one) for column in columns)]


_PLATFORMS: dict[str, Callable[[list[Round]], Table]] = {"canvas": _canvas, "moodle": _moodle}
