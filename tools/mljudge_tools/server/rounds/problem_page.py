"""A problem's page, with its editor, and what the editor sends."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from mljudge.languages import LANGUAGES
from mljudge.results import Verdict
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.models import Bundle, Feedback, Problem, Round, Submission
from mljudge_tools.server.refusal import Refusal
from mljudge_tools.server.rounds import hand_ins, submitting
from mljudge_tools.server.rounds.access import Access, access_of
from mljudge_tools.server.rounds.drafts import versions
from mljudge_tools.server.rounds.frame import html_of, page, wants_json
from mljudge_tools.server.rounds.submission_pages import listed, result_json, with_scores


@require_safe
def problem(request: HttpRequest, slug: str, round: str | None = None) -> HttpResponse:
    access = access_of(request)
    try:
        shown, problem = access.find(round, slug)
    except Http404:
        if access.user is None:
            return redirect_to_login(request.get_full_path())
        raise
    if access.user:
        jobs.draw_ahead([problem])
    own = access.history().filter(problem=problem, round=shown)
    languages = [LANGUAGES[name] for name in access.site.languages]
    address = reverse("problem", args=[shown.slug, slug])
    awaited = own.filter(pending=True).only("id").first()
    editor = {
        "drafts": f"{address}drafts/",
        "read": f"{address}read/",
        "languages": {
            one.name: {"mode": one.editor_mode, "starters": _starters(problem, one.name)}
            for one in languages
        },
        "versions": versions(access, shown, problem),
        "browserDrafts": _browser_drafts(access, shown, slug),
        "opened": _opened(access, request.GET.get("open", "")),
        "awaited": awaited and awaited.get_absolute_url(),
    }
    readable = problem.editorial and access.may_read_editorial(shown, problem)
    helpful = access.feedback(shown, problem.pk).includes(Feedback.DIAGNOSIS)
    practice = access.practice.problems() if access.practice else Problem.objects.none()
    return page(
        request,
        "problem",
        shown,
        address=address,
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
        starter=next(iter(_starters(problem, languages[0].name).values()), ""),
        editor=editor,
        solved=own.filter(verdict=Verdict.AC).exists(),
        recent=with_scores(access, listed(own)[:5]),
    )


def _starters(problem: Problem, language: str) -> dict[str, str]:
    """A language's starters by their names in the menu. The editor opens with the first."""
    keys = {f"{style} function": f"{language}:{style}" for style in ("NumPy", "PyTorch")}
    keys |= {"Function on lists": f"{language}:plain", "Whole program": language}
    return {name: problem.starters[key] for name, key in keys.items() if key in problem.starters}


def _browser_drafts(access: Access, round: Round, slug: str) -> list[tuple[str, str]]:
    """The keys under which mljudge 0.1 left drafts in the browser, each with its language."""
    place = f"{access.user.pk if access.user else 0}/{0 if round.is_main else round.pk}/{slug}"
    return [(f"draft/{place}/{language}", language) for language in access.site.languages]


def _opened(access: Access, number: str) -> dict[str, str] | None:
    """The submission that the editor was asked to open."""
    if not number.isdecimal():
        return None
    submission = access.submission(int(number[:18]))
    return {"language": submission.language, "text": submission.source}


@require_safe
def statement_pdf(request: HttpRequest, slug: str) -> HttpResponse:
    _, problem = access_of(request).find(None, slug)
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
    shown, problem = access.find(round, slug)
    kind, data = request.POST.get("kind", Submission.Kind.GRADED), request.POST.get("input", "")
    made = submitting.submit(access, shown, problem, _hand_in(request, problem), kind, data)
    return result_json(request, made) if wants_json(request) else redirect(made)


@require_POST
def read(request: HttpRequest, round: str, slug: str) -> HttpResponse:
    """An uploaded file as text for the editor."""
    access = access_of(request)
    if access.user is None:
        raise Refusal("Log in to upload a file.", 403)
    given = _hand_in(request, access.find(round, slug)[1])
    editable = hand_ins.is_editable(given.archive)
    return JsonResponse({"language": given.language, "text": given.source, "editable": editable})


def _hand_in(request: HttpRequest, problem: Problem) -> hand_ins.HandIn:
    site, language = access_of(request).site, request.POST.get("language")
    if upload := request.FILES.get("file"):
        return hand_ins.read(site, problem, upload.read(), upload.name or "", language)
    return hand_ins.read(site, problem, request.POST.get("source", ""), "", language)
