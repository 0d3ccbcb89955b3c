"""The JSON API. It takes tokens and never cookies, so it needs no CSRF check."""

import json
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from click import unstyle
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from mljudge.views.json_report import report_json
from mljudge.views.terminal import report_text
from mljudge_tools.server.accounts.pages import token_holder
from mljudge_tools.server.judging.waiting import held
from mljudge_tools.server.models import Problem, Round, Submission
from mljudge_tools.server.refusal import Refusal
from mljudge_tools.server.rounds import hand_ins, submitting
from mljudge_tools.server.rounds.access import Access
from mljudge_tools.server.rounds.outcomes import outcome_of

View = Callable[..., HttpResponse]
_FIELDS = ("problem", "round", "source", "archive", "language", "filename", "kind", "input")


def endpoint(method: str) -> Callable[[View], View]:
    """Make a view that takes one method, and is given the access of the token's holder."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if request.method != method:
                raise Refusal(f"This address takes {method}.", 405)
            scheme, _, token = request.headers.get("Authorization", "").partition(" ")
            user = token_holder(token.strip()) if scheme.lower() == "bearer" else None
            if user is None:
                raise Refusal("The token is missing or wrong. Your account page gives one.", 401)
            return view(request, Access(user), **arguments)

        return checked

    return decorate


@endpoint("GET")
def problems(request: HttpRequest, access: Access) -> HttpResponse:
    found: dict[str, dict[str, Any]] = {}
    for round in sorted(filter(access.may_enter, access.rounds), key=lambda one: not one.is_main):
        for plain in round.problems().values("slug", "title", "topic", "difficulty"):
            found.setdefault(plain["slug"], {**plain, "rounds": []})["rounds"].append(round.slug)
    return JsonResponse(list(found.values()), safe=False)


@endpoint("GET")
def rounds(request: HttpRequest, access: Access) -> HttpResponse:
    return JsonResponse([_round_json(access, round) for round in access.rounds], safe=False)


def _round_json(access: Access, round: Round) -> dict[str, Any]:
    due, end = access.deadlines(round)
    entries = round.entries if access.may_enter(round) else []
    return {
        "slug": round.slug,
        "title": round.title,
        "kind": round.kind,
        "start": round.start,
        "due": due,
        "end": end,
        "problems": [{"slug": one.problem.slug, "weight": one.weight} for one in entries],
    }


@endpoint("POST")
def submit(request: HttpRequest, access: Access) -> HttpResponse:
    try:
        body = json.loads(request.body)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise Refusal("The body must be a JSON object.")
    for name, value in body.items():
        if name not in _FIELDS or not isinstance(value, str):
            raise Refusal(f"The fields are {', '.join(_FIELDS)}, each a string.")
    if "problem" not in body or ("source" in body) == ("archive" in body):
        raise Refusal("Give a problem, and either a source or an archive.")
    round, problem = _target(access, body.pop("round", ""), ascii(body.pop("problem"))[1:-1])
    content, filename = body.pop("source", ""), body.pop("filename", "")
    if "archive" in body:
        try:
            content, filename = b64decode(body.pop("archive")), "archive.zip"
        except ValueError:
            raise Refusal("The archive must be a zip in base64.") from None
    hand_in = hand_ins.read(access.site, problem, content, filename, body.pop("language", None))
    made = submitting.submit(access, round, problem, hand_in, **body)
    return JsonResponse(_submission_json(access, made), status=201)


def _target(access: Access, round_slug: str, slug: str) -> tuple[Round, Problem]:
    """The round that a submission is for, and its problem."""
    try:
        rounds = [access.round(round_slug)] if round_slug else access.rounds_with(slug)
    except Http404:
        raise Refusal(f"No round named {round_slug[:80]!a} is open to you.", 404) from None
    if len(rounds) > 1:
        names = " or ".join(round.slug for round in rounds)
        raise Refusal(f"Several open rounds have this problem. Name the round: {names}.")
    for round in rounds:
        if reason := access.closed_because(round):
            raise Refusal(reason, 403)
        with suppress(Http404):
            return round, access.problem(round, slug)
    raise Refusal(f"No problem named '{slug[:80]}' is open to you.", 404)


@endpoint("GET")
def submission(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    found = access.submission(number)
    return held(request, JsonResponse(_submission_json(access, found)), found)


def _submission_json(access: Access, submission: Submission) -> dict[str, Any]:
    plain: dict[str, Any] = {
        "id": submission.pk,
        "url": submission.get_absolute_url(),
        "problem": submission.problem.slug,
        "round": submission.round.slug,
        "kind": submission.kind,
        "language": submission.language,
        "time": submission.time,
        "status": submission.status,
        "verdict": None,
    }
    outcome = outcome_of(access, submission)
    if outcome is None:
        return plain
    report = outcome.report
    text = report.message if outcome.ran_only else unstyle(report_text(report))
    if outcome.score is not None and not report.tests:
        text += f"  score {outcome.score}"
    parts = [f"{label}:\n{content}" for label, content in outcome.outputs]
    if submission.kind != Submission.Kind.GRADED:
        text += "\nThis was a trial run, and does not count."
    return {
        **report_json(report),
        **plain,
        "verdict": report.verdict,
        "score": outcome.score,
        "max_score": report.max_score if report.groups else None,
        "locating": outcome.locating,
        "checked": not outcome.ran_only,
        "text": "\n\n".join(filter(None, [*parts, text])),
    }
