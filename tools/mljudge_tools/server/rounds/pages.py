"""The contestants' pages."""

from functools import lru_cache
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from mljudge.languages import LANGUAGES
from mljudge.results import Verdict
from mljudge.views.html_report import REPORT_CSS, report_html
from mljudge.views.html_statement import statement_html
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.models import Bundle, Contest, Problem, Submission
from mljudge_tools.server.rounds import submitting
from mljudge_tools.server.rounds.access import Access, Refusal, access_of
from mljudge_tools.server.rounds.outcomes import outcome_of
from mljudge_tools.server.rounds.scoreboard import Cell, Recent

ROWS_A_PAGE = 50
_LISTED = ("timestamp", "language", "kind", "pending", "attempts", "verdict", "score", "contest")
_html = lru_cache(maxsize=256)(statement_html)
_boards = Recent()


def page(request: HttpRequest, access: Access, template: str, **context: Any) -> HttpResponse:
    """A page inside the site's frame."""
    frame = {"access": access, "site": access.site, "contest": access.contest, "page": template}
    return render(request, f"server/{template}.html", {**frame, **context})


def _lettered(problems: list[Problem]) -> list[tuple[str, Problem]]:
    letters = ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))
    return list(zip(letters, problems))


@require_safe
def problems(request: HttpRequest) -> HttpResponse:
    access = access_of(request)
    accepted = Count("id", filter=Q(verdict=Verdict.AC))
    tried = access.history().order_by().values_list("problem").annotate(accepted=accepted)
    solved = {row[0]: bool(row[1]) for row in tried}
    topics: dict[str, list[dict[str, Any]]] = {}
    for letter, problem in _lettered(list(access.problems().only("slug", "title", "topic"))):
        state = {True: "solved", False: "tried", None: ""}[solved.get(problem.pk)]
        entry = {"problem": problem, "state": state, "letter": access.contest and letter}
        topics.setdefault("Problems" if access.contest else problem.topic, []).append(entry)
    states = [entry["state"] for entries in topics.values() for entry in entries]
    counts = {"total": len(states), "solved": states.count("solved")}
    return page(request, access, "problems", topics=list(topics.items()), **counts)


@require_safe
def problem(request: HttpRequest, slug: str) -> HttpResponse:
    access = access_of(request)
    if access.contest and access.user is None:
        return redirect_to_login(request.path)
    problem = access.problem(slug)
    if access.user:
        jobs.draw_ahead([problem])
    own = access.history().filter(problem=problem)
    languages = [LANGUAGES[name] for name in access.site.languages]
    editor = {
        "user": access.user.pk if access.user else 0,
        "key": f"{access.contest.pk if access.contest else 0}/{slug}",
        "starters": problem.starters,
        "submitted": dict(own.values_list("language", "source")[:1]),
        "extensions": {language.name: language.extensions for language in languages},
        "maxBytes": submitting.MAX_SOURCE_BYTES,
    }
    readable = problem.editorial and access.may_read_editorial(problem)
    return page(
        request,
        access,
        "problem",
        problem=problem,
        statement=_html(problem.statement),
        editorial=readable and _html(problem.editorial),
        languages=languages,
        starter=problem.starters.get(languages[0].name, ""),
        editor=editor,
        solved=own.filter(verdict=Verdict.AC).exists(),
        recent=_with_scores(access, own.only(*_LISTED).select_related("contest")[:5]),
    )


@require_safe
def statement_pdf(request: HttpRequest, slug: str) -> HttpResponse:
    problem = access_of(request).problem(slug)
    pdf = Bundle.objects.values_list("pdf", flat=True).get(problem=problem)
    if pdf is None:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="{problem.slug}.pdf"'}
    return HttpResponse(bytes(pdf), "application/pdf", headers=headers)


@require_POST
def submit(request: HttpRequest, slug: str) -> HttpResponse:
    access = access_of(request)
    if access.user is None:
        raise Refusal("Log in to run or submit a program.", 403)
    form = request.POST
    source, language, filename = form.get("source", ""), form.get("language"), ""
    if upload := request.FILES.get("file"):
        source = upload.read().decode(errors="surrogateescape")
        language, filename = None, upload.name or ""
    kind, data = form.get("kind", Submission.Kind.GRADED), form.get("input", "")
    made = submitting.submit(access, access.problem(slug), source, language, filename, kind, data)
    if request.headers.get("Accept") == "application/json":
        return _result_json(access, made)
    return redirect(made)


def _result_context(access: Access, submission: Submission) -> dict[str, Any]:
    outcome = outcome_of(access, submission)
    report = report_html(outcome.report) if outcome and not outcome.ran_only else ""
    return {"submission": submission, "outcome": outcome, "report": report}


def _result_json(access: Access, submission: Submission) -> JsonResponse:
    html = render_to_string("server/result.html", _result_context(access, submission))
    url = submission.get_absolute_url()
    return JsonResponse({"pending": submission.pending, "html": html, "url": url})


@require_safe
@login_required
def submission(request: HttpRequest, number: int) -> HttpResponse:
    access = access_of(request)
    found = access.submission(number)
    if request.headers.get("Accept") == "application/json":
        return _result_json(access, found)
    return page(request, access, "submission", **_result_context(access, found))


def _with_scores(access: Access, submissions: Any) -> list[tuple[Submission, bool]]:
    return [(one, not one.pending and access.shows_score(one)) for one in submissions]


@require_safe
@login_required
def history(request: HttpRequest) -> HttpResponse:
    access = access_of(request)
    own = access.history().select_related("problem", "contest")
    own = own.only(*_LISTED, "problem__slug", "problem__title")
    part = Paginator(own, ROWS_A_PAGE).get_page(request.GET.get("page"))
    return page(request, access, "history", part=part, rows=_with_scores(access, part))


@require_safe
@login_required
def scoreboard(request: HttpRequest) -> HttpResponse:
    """Organisers too see the frozen board here, since it is often on a projector."""
    access = access_of(request)
    contest = access.contest
    if contest and not contest.started:
        return page(request, access, "scoreboard")
    board = _boards.public_standings(contest)
    part = Paginator(board.rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
    shown = list(part)
    own = [row for row in board.rows if row.user == request.user.pk]
    if own and all(row is not own[0] for row in shown):
        shown = sorted(shown + own, key=lambda row: row.rank)
    columns = board.problems if contest else []
    icpc = contest is not None and contest.scoring == Contest.Scoring.ICPC
    rows = [(row, [_cell(row.cells.get(one.pk), icpc) for one in columns]) for row in shown]
    return page(
        request, access, "scoreboard", part=part, columns=_lettered(columns), rows=rows, icpc=icpc
    )


def _cell(cell: Cell | None, icpc: bool) -> tuple[str, str, str]:
    """A cell's style, its figure and the note under it."""
    if cell is None or not (tries := cell.tries + cell.unknown):
        return "", "", ""
    note = "1 try" if tries == 1 else f"{tries} tries"
    if cell.solved:
        return "good", str(cell.minute if icpc else cell.score), note
    if cell.unknown:
        return "unknown", "?" if icpc or not cell.score else f"{cell.score}?", note
    if icpc:
        return "bad", "–", note
    return "partial" if cell.score else "bad", str(cell.score), note


@require_safe
def report_style(request: HttpRequest) -> HttpResponse:
    return HttpResponse(REPORT_CSS, "text/css")
