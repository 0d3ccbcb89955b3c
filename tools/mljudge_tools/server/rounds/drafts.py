"""Drafts, kept by user, problem and language.

A page replaces only a text that it wrote or was given. Anything else becomes a version of its
own, so neither a second tab nor a lost connection costs newer text.
"""

from datetime import timedelta
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from mljudge.languages import LANGUAGES
from mljudge_tools.server.models import Draft, Problem, Round, User
from mljudge_tools.server.refusal import Refusal
from mljudge_tools.server.rounds.access import Access, access_of
from mljudge_tools.server.rounds.hand_ins import MAX_SOURCE_BYTES
from mljudge_tools.server.templatetags.shown import moment

MAX_VERSIONS = 10


class Change(forms.Form):
    """`base` is the stamp of the version that the page started from, or wants gone."""

    language = forms.ChoiceField(choices=[(name, name) for name in (*LANGUAGES, Draft.INPUT)])
    text = forms.CharField(required=False, strip=False, max_length=MAX_SOURCE_BYTES)
    writer = forms.SlugField(max_length=40)
    serial = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    base = forms.RegexField(r"^[\w-]{1,40}:\d{1,9}\Z", required=False)
    age = forms.FloatField(
        required=False, min_value=0, max_value=1e9
    )  # Seconds since it was typed.
    discard = forms.BooleanField(required=False)


def _shelf(round: Round) -> Round:
    """Nothing typed elsewhere is carried into a round that hides all else."""
    return round if round.exclusive else Round.practice()


def versions(access: Access, round: Round, problem: Problem) -> dict[str, list[dict[str, Any]]]:
    """The visitor's texts by language, the newest first. Without a draft, the last submission."""
    found: dict[str, list[dict[str, Any]]] = {}
    if access.user is None:
        return found
    for draft in Draft.objects.filter(user=access.user, problem=problem, round=_shelf(round)):
        plain = {
            "text": draft.text,
            "stamp": f"{draft.writer}:{draft.serial}",
            "time": moment(draft.time),
        }
        found.setdefault(draft.language, []).append(plain)
    own = access.history().filter(problem=problem, round=round, archive=None)
    for language in set(own.values_list("language", flat=True)) - found.keys():
        text = own.filter(language=language).values_list("source", flat=True).first()
        found[language] = [{"text": text, "stamp": "", "time": ""}]
    return found


def drafts(request: HttpRequest, round: str, slug: str) -> HttpResponse:
    access = access_of(request)
    # A tab may outlive its login, and must not save into the next user's account.
    if access.user is None or request.GET.get("user") != str(access.user.pk):
        raise Refusal("You are logged out. Log in again.", 403)
    shown, problem = access.find(round, slug)
    if request.method == "POST":
        change = Change(request.POST)
        if not change.is_valid():
            raise Refusal(f"A draft must be text of at most {MAX_SOURCE_BYTES // 1024} KiB.")
        _apply(access.user, _shelf(shown), problem, change.cleaned_data)
    return JsonResponse({"versions": versions(access, shown, problem)})


def _apply(user: User, round: Round, problem: Problem, change: dict[str, Any]) -> None:
    key = {"user": user, "round": round, "problem": problem, "language": change["language"]}
    kept: QuerySet[Draft] = Draft.objects.filter(**key)
    writer, _, serial = change["base"].partition(":")
    base = Q(writer=writer, serial=serial or 0)
    with transaction.atomic():
        User.objects.select_for_update().get(pk=user.pk)  # One of a user's saves at a time.
        if change["discard"]:
            kept.filter(base).delete()
        elif not kept.filter(writer=change["writer"], serial__gte=change["serial"]).exists():
            text = change["text"].replace("\r\n", "\n")
            kept.filter(base | Q(writer=change["writer"]) | Q(text=text)).delete()
            typed = timezone.now() - timedelta(seconds=change["age"] or 0)
            stamp = {"writer": change["writer"], "serial": change["serial"], "time": typed}
            Draft.objects.create(**key, **stamp, text=text)
            kept.filter(pk__in=list(kept.values_list("pk", flat=True)[MAX_VERSIONS:])).delete()
