"""A submission's page, and the list of one's own."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from mljudge.languages import LANGUAGES
from mljudge.results import Verdict
from mljudge.views.html_report import REPORT_CSS, report_html
from mljudge_tools.server.accounts.roles import staff_only
from mljudge_tools.server.judging.waiting import held
from mljudge_tools.server.models import Submission
from mljudge_tools.server.rounds import rejudging
from mljudge_tools.server.rounds.access import Access, access_of
from mljudge_tools.server.rounds.frame import ROWS_A_PAGE, page, wants_json
from mljudge_tools.server.rounds.hand_ins import is_editable
from mljudge_tools.server.rounds.outcomes import outcome_of

_LISTED = (
    *("timestamp", "language", "kind", "pending", "attempts", "verdict", "score", "max_score"),
    *("round", "problem__slug", "problem__title"),
)


def listed(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """Submissions with only what a list shows of them."""
    return submissions.select_related("problem", "round").only(*_LISTED)


def with_scores(
    access: Access, submissions: Iterable[Submission]
) -> list[tuple[Submission, float | None]]:
    return [(one, access.score(one)) for one in submissions]


def _result(access: Access, submission: Submission) -> dict[str, Any]:
    outcome = outcome_of(access, submission)
    passed_trial = submission.kind != Submission.Kind.GRADED and submission.verdict == Verdict.AC
    report = report_html(outcome.report) if outcome and not passed_trial else ""
    due = access.deadlines(submission.round)[0]
    return {
        "submission": submission,
        "outcome": outcome,
        "report": report,
        "unfinished": outcome is None or outcome.locating,
        "late": submission.counts and not access.staff and due and submission.time > due,
    }


def result_json(request: HttpRequest, submission: Submission) -> JsonResponse:
    """A result as the page's script follows it."""
    context = _result(access_of(request), submission)
    html = render_to_string("server/parts/result.html", context)
    url = submission.get_absolute_url()
    return JsonResponse(
        {
            "pending": submission.pending,
            "unfinished": context["unfinished"],
            "html": html,
            "url": url,
        }
    )


@require_safe
@login_required
def submission(request: HttpRequest, number: int) -> HttpResponse:
    access = access_of(request)
    found = access.submission(number)
    if wants_json(request):
        return held(request, result_json(request, found), found)
    round = next((one for one in access.rounds if one == found.round), None)
    mode = LANGUAGES[found.language].editor_mode
    return page(
        request,
        "submission",
        round,
        mode=mode,
        editable=is_editable(found.archive),
        **_result(access, found),
    )


@require_safe
@login_required
def download(request: HttpRequest, number: int) -> HttpResponse:
    found = access_of(request).submission(number)
    headers = {"Content-Disposition": f'attachment; filename="{found.filename}"'}
    return HttpResponse(found.content, "application/octet-stream", headers=headers)


@require_POST
@staff_only
def rejudge(request: HttpRequest, number: int) -> HttpResponse:
    found = access_of(request).submission(number)
    rejudging.rejudge(request, Submission.objects.filter(pk=number))
    return redirect(found)


@require_safe
@login_required
def history(request: HttpRequest) -> HttpResponse:
    access = access_of(request)
    part = Paginator(listed(access.history()), ROWS_A_PAGE).get_page(request.GET.get("page"))
    return page(request, "history", None, part=part, rows=with_scores(access, part))


@require_safe
def report_style(request: HttpRequest) -> HttpResponse:
    return HttpResponse(REPORT_CSS, "text/css")
