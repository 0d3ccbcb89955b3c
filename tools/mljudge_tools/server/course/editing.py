"""Making, changing and deleting a round. A change that touches results must be confirmed."""

import hashlib
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from mljudge.views.text import counted
from mljudge_tools.server.accounts.roles import organisers_only, staff_only
from mljudge_tools.server.course.forms import RoundForm
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.models import Round, Submission
from mljudge_tools.server.refusal import Refusal
from mljudge_tools.server.rounds import rejudging
from mljudge_tools.server.rounds.frame import page
from mljudge_tools.server.rounds.scoreboard import standings

_OUT_OF_DATE = (
    "This round was changed after you opened this form, so nothing is saved. "
    "Open it again in another tab, and make your changes there."
)


@organisers_only
def add(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in Round.Kind.values:
        raise Http404
    now = timezone.now().replace(second=0, microsecond=0)
    form = RoundForm(
        request.POST or None, Round.new(kind, start=now if kind == Round.Kind.HOMEWORK else None)
    )
    if form.is_valid():
        try:
            with transaction.atomic():
                _store(form)
        except IntegrityError:
            form.add_error("slug", "Another round has this address.")
        else:
            return _saved(request, form.instance)
    return page(request, "course/add", None, form=form, kind=kind)


@organisers_only
def edit(request: HttpRequest, round: str) -> HttpResponse:
    stored = get_object_or_404(Round, slug=round)
    form = RoundForm(request.POST or None, Round.objects.get(pk=stored.pk))
    sent = [
        item for item in request.POST.lists() if item[0] not in ("csrfmiddlewaretoken", "confirm")
    ]
    digest, warnings = hashlib.sha256(ascii(sent).encode()).hexdigest(), []
    if form.is_valid():
        with transaction.atomic():
            current = Round.objects.select_for_update().get(pk=stored.pk)
            if current.version != form.cleaned_data["version"]:
                form.add_error(None, _OUT_OF_DATE)
            else:
                before = _Effects.of(current)
                _store(form)
                if request.POST.get("confirm") != digest:
                    warnings = list(_warnings(before, _Effects.of(Round.objects.get(pk=stored.pk))))
                transaction.set_rollback(bool(warnings))
        if not (warnings or form.errors):
            return _saved(request, form.instance)
    deletable = not (
        stored.is_main or Submission.objects.filter(round=stored, counts=True).exists()
    )
    return page(
        request,
        "course/edit",
        stored,
        form=form,
        warnings=warnings,
        digest=digest,
        deletable=deletable,
    )


def _store(form: RoundForm) -> None:
    form.instance.version += 1
    round = form.save()
    if "problems" in form.fields:
        round.set_problems(form.cleaned_data["problems"])


def _saved(request: HttpRequest, round: Round) -> HttpResponse:
    if not round.is_main:
        jobs.draw_ahead(round.problems())
    messages.success(request, f"Saved {round}.")
    return redirect(round)


class _Effects(NamedTuple):
    """What a round's settings come to. `scores` and `places` are by user."""

    round: Round
    over: bool
    scores: dict[int, float]
    places: dict[int, tuple[int, int]]

    @classmethod
    def of(cls, round: Round) -> "_Effects":
        rows = standings(round).rows
        scores = {row.person.pk: row.score for row in rows}
        places = {row.person.pk: (row.rank, row.penalty if round.icpc else 0) for row in rows}
        return cls(round, round.over, scores, places)


def _warnings(before: _Effects, after: _Effects) -> Iterator[str]:
    old, new = before.round, after.round
    users = before.scores.keys() | after.scores.keys()
    if changed := sum(before.scores.get(user) != after.scores.get(user) for user in users):
        yield f"The marks of {counted(changed, 'student')} change."
    moved = sum(before.places.get(user) != after.places.get(user) for user in users)
    if moved and new.scoreboard:
        yield f"The rank or penalty of {counted(moved, 'student')} changes."
    if not users:
        return
    if old.start and new.start and abs(new.start - old.start) >= timedelta(seconds=1):
        yield "Submissions made so far still count, even those from before the new start."
    if old.started and not new.started:
        yield "It has begun. Its problems and scoreboard are hidden again until the new start."
    if before.over and not after.over:
        seen = new.visible and old.editorials != Round.Editorials.NEVER
        yield "It had closed, and opens again." + " Students may have read its editorials." * seen
    if after.over and not before.over:
        yield "It closes at once."
    if (
        new.frozen_since
        and old.frozen_since
        and (old.end, old.freeze_minutes) != (new.end, new.freeze_minutes)
    ):
        yield "The scoreboard is frozen, and stays so until you reveal its results."


@require_POST
@organisers_only
def delete(request: HttpRequest, round: str) -> HttpResponse:
    with transaction.atomic():
        for found in Round.objects.select_for_update().filter(slug=round):
            submissions = Submission.objects.filter(round=found)
            if found.is_main or submissions.filter(counts=True).exists():
                raise Refusal(f"{found} holds marks, so it can be hidden but not deleted.", 409)
            submissions.delete()
            found.delete()
            messages.success(request, f"Deleted {found}.")
    return redirect("rounds")


@require_POST
@staff_only
def rejudge(request: HttpRequest, round: str) -> HttpResponse:
    found = get_object_or_404(Round, slug=round)
    rejudging.rejudge(request, Submission.objects.filter(round=found))
    return redirect("marks", round)
