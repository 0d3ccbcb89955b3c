"""The list of rounds, and a round's problems and scoreboard."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from mljudge.results import Verdict, tidy
from mljudge_tools.server.models import Round
from mljudge_tools.server.models.rounds import Entry
from mljudge_tools.server.refusal import Refusal
from mljudge_tools.server.rounds.access import Access, access_of
from mljudge_tools.server.rounds.frame import ROWS_A_PAGE, html_of, page
from mljudge_tools.server.rounds.marks import (
    Cell,
    marked_entries,
    own_marks,
    total,
    unsettled,
)
from mljudge_tools.server.rounds.schedule import Schedule, stamp
from mljudge_tools.server.rounds.scoreboard import PENALTY_MINUTES, Recent, Row

DIFFICULTIES = "easy", "medium", "hard"
_boards = Recent()


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Practice, under the rounds that are on. A round that hides all else takes its place."""
    access = access_of(request)
    if access.practice:
        return _round_page(request, access.practice)
    if len(access.rounds) == 1:
        return _round_page(request, access.rounds[0])
    return rounds(request)


@require_safe
def rounds(request: HttpRequest) -> HttpResponse:
    access = access_of(request)
    groups: dict[str, list[dict[str, Any]]] = {"Open": [], "Upcoming": [], "Past": []}
    for one in access.rounds:
        card = _card(access, one)
        groups[{"upcoming": "Upcoming", "over": "Past"}.get(card["schedule"].phase, "Open")].append(
            card
        )
    groups["Past"].reverse()
    return page(request, "rounds", None, groups=list(groups.items()))


def _card(access: Access, round: Round) -> dict[str, Any]:
    card: dict[str, Any] = {"round": round, "schedule": Schedule(access, round)}
    if access.user and access.may_enter(round):
        card |= _progress(round, own_marks(round, access.user))
    return card


def _progress(round: Round, cells: dict[int, Cell]) -> dict[str, Any]:
    """Worked out as the scoreboard's are, so that the two agree."""
    entries = marked_entries(round, cells)
    return {
        "solved": sum(cell.solved for cell in cells.values()),
        "count": len(entries),
        "points": total(cells),
        "out_of": tidy(sum(entry.weight for entry in entries)),
    }


@require_safe
def round(request: HttpRequest, round: str) -> HttpResponse:
    return _round_page(request, access_of(request).round(round))


def _round_page(request: HttpRequest, round: Round) -> HttpResponse:
    access = access_of(request)
    context: dict[str, Any] = {"description": html_of(round.description), "rows": []}
    if access.may_enter(round):
        cells = own_marks(round, access.user)
        solved = access.history().filter(verdict=Verdict.AC).values_list("problem", flat=True)
        accepted = set(solved if round.is_main else ())
        for entry in round.entries:
            cell = cells.get(entry.problem.pk)
            context["rows"].append((entry, cell, _mark(cell, entry.problem.pk in accepted)))
        context |= _progress(round, cells)
    if not round.is_main:
        reasons = round.overrides.filter(user=access.user) if access.user else ()
        context["overrides"] = reasons
        return page(request, "round", round, penalty_minutes=PENALTY_MINUTES, **context)

    topic, difficulty = request.GET.get("topic"), request.GET.get("difficulty")
    topics: dict[str, list[object]] = {}
    for entry, _, mark in context["rows"]:
        shown = topics.setdefault(entry.problem.topic, [])
        if topic in (None, entry.problem.topic) and difficulty in (None, entry.problem.difficulty):
            shown.append((entry.problem, mark))
    current = [
        one for one in access.rounds if one.end and one.visible and Schedule(access, one).next
    ]
    return page(
        request,
        "practice",
        round,
        topics=list(topics.items()),
        difficulties=DIFFICULTIES,
        matches=any(topics.values()),
        cards=[_card(access, one) for one in current],
        **context,
    )


def _mark(cell: Cell | None, accepted: bool) -> str:
    """The sign before a problem's title. `accepted` is true of any round."""
    if cell and cell.solved:
        style, label = "solved", "Solved"
    elif accepted:
        style, label = "elsewhere", "Solved in another round"
    elif cell:
        style, label = "tried", "Tried"
    else:
        return mark_safe('<span class="mark"></span>')
    return mark_safe(
        f'<span class="mark {style}" role="img" aria-label="{label}" title="{label}"></span>'
    )


@require_safe
def pulse(request: HttpRequest) -> HttpResponse:
    """What an open page asks now and then, to learn whether it is out of date."""
    access = access_of(request)
    shown = next((one for one in access.rounds if one.slug == request.GET.get("round")), None)
    return JsonResponse({"stamp": stamp(access, Schedule(access, shown) if shown else None)})


@require_safe
@login_required
def scoreboard(request: HttpRequest, round: str | None = None) -> HttpResponse:
    """Staff too see the frozen board here, since it is often on a projector."""
    access = access_of(request)
    shown = access.round(round) if round else _current(access)
    if not access.may_see_scoreboard(shown):
        raise Refusal(f"{shown} has no scoreboard. Its own page shows your marks.", 403)
    if not shown.started:
        return page(request, "scoreboard", shown)
    board = _boards.public_standings(shown)
    part = Paginator(board.rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
    rows = list(part)
    own = [row for row in board.rows if row.person.pk == request.user.pk]
    if own and all(row is not own[0] for row in rows):
        rows = sorted(rows + own, key=lambda row: row.rank)
    columns = [] if shown.is_main else board.entries
    return page(
        request,
        "scoreboard",
        shown,
        part=part,
        columns=columns,
        rows=[(row, _cells_html(row, columns, shown)) for row in rows],
        penalty_minutes=PENALTY_MINUTES,
        waiting=unsettled([shown])[0] if shown.over else 0,
    )


def _current(access: Access) -> Round:
    """The contest that is on, or else practice."""
    contests = [one for one in access.rounds if one.kind == Round.Kind.CONTEST]
    running = [one for one in contests if one.visible and one.running and one.scoreboard]
    return (running or access.confined_to or [access.round(Round.PRACTICE)])[0]


def _cells_html(row: Row, columns: list[Entry], round: Round) -> str:
    """A template takes several times as long over a board's cells. They hold nobody's text."""
    html = ""
    for entry in columns:
        style, figure, note = _cell(row.cells.get(entry.problem.pk), round)
        content = style and f'<span class="{style}">{figure}<small>{note}</small></span>'
        html += f'<td class="cell">{content}</td>'
    return mark_safe(html)


def _cell(cell: Cell | None, round: Round) -> tuple[str, str, str]:
    """A cell's style, its figure and the note under it."""
    if cell is None:
        return "", "", ""
    tries, points = cell.tries + cell.unknown, tidy(cell.points)
    if not (tries or cell.overridden):
        return "", "", ""
    note = "1 try" if tries == 1 else f"{tries} tries"
    if cell.unknown:
        return "unknown", f"{points}?" if points else "?", note
    if round.icpc:
        return ("good", str(cell.minute), note) if cell.solved else ("bad", "–", note)
    return "good" if cell.solved else "partial" if points else "bad", str(points), note
