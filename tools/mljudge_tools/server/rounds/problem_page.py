"""A problem's page, with its editor, and what the editor sends."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from mljudge.languages import LANGUAGES
from mljudge.results import Verdict
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.models import Bundle, Feedback, Problem, Round, Submission
from mljudge_tools.server.refusal import Refusal
from mljudge_tools.server.rounds import submitting
from mljudge_tools.server.rounds.access import Access, access_of
from mljudge_tools.server.rounds.frame import html_of, page, wants_json
from mljudge_tools.server.rounds.submission_pages import listed, result_json, with_scores


def _find(access: Access, round: str | None, slug: str) -> tuple[Round, Problem]:
    for found in [access.round(round)] if round else access.rounds_with(slug):
        return found, access.problem(found, slug)
    raise Http404


@require_safe
def problem(request: HttpRequest, slug: str, round: str | None = None) -> HttpResponse:
    access = access_of(request)
    try:
        shown, problem = _find(access, round, slug)
    except Http404:
        if access.user is None:
            return redirect_to_login(request.get_full_path())
        raise
    if access.user:
        jobs.draw_ahead([problem])
    own = access.history().filter(problem=problem, round=shown)
    languages = [LANGUAGES[name] for name in access.site.languages]
    editor = {
        "round": shown.slug,
        "problem": slug,
        "starters": problem.starters,
        "languages": {
            one.name: {"extensions": one.extensions, "mode": one.editor_mode} for one in languages
        },
        "maxBytes": submitting.MAX_SOURCE_BYTES,
    }
    readable = problem.editorial and access.may_read_editorial(shown, problem)
    helpful = access.feedback(shown, problem.pk).includes(Feedback.DIAGNOSIS)
    practice = access.practice.problems() if access.practice else Problem.objects.none()
    return page(
        request,
        "problem",
        shown,
        address=reverse("problem", args=[shown.slug, slug]),
        problem=problem,
        entry=None
        if shown.is_main
        else next(one for one in shown.entries if one.problem == problem),
        statement=html_of(problem.statement),
        editorial=readable and html_of(problem.editorial),
        hints=[html_of(hint) for hint in problem.hints if helpful],
        builds_on=shown.end is None
        and practice.filter(slug__in=problem.builds_on).only("slug", "title"),
        closed_because=access.closed_because(shown),
        moved_to=access.moved_to(shown, problem),
        in_practice=access.practice and problem.in_practice,
        languages=languages,
        starter=problem.starters.get(languages[0].name, ""),
        editor=editor,
        solved=own.filter(verdict=Verdict.AC).exists(),
        recent=with_scores(access, listed(own)[:5]),
    )


@require_safe
def statement_pdf(request: HttpRequest, slug: str) -> HttpResponse:
    _, problem = _find(access_of(request), None, slug)
    pdf = Bundle.objects.values_list("pdf", flat=True).get(problem=problem)
    if pdf is None:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="{problem.slug}.pdf"'}
    return HttpResponse(bytes(pdf), "application/pdf", headers=headers)


@require_POST
def submit(request: HttpRequest, slug: str, round: str | None = None) -> HttpResponse:
    access = access_of(request)
    if access.user is None:
        raise Refusal("Log in to run or submit a program.", 403)
    form = request.POST
    source, language, filename = form.get("source", ""), form.get("language"), ""
    if upload := request.FILES.get("file"):
        source = upload.read().decode(errors="surrogateescape")
        language, filename = None, upload.name or ""
    kind, data = form.get("kind", Submission.Kind.GRADED), form.get("input", "")
    made = submitting.submit(
        access, *_find(access, round, slug), source, language, filename, kind, data
    )
    return result_json(request, made) if wants_json(request) else redirect(made)
