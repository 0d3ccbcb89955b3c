"""The page that adds a problem or a homework."""

import os
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from mljudge.errors import JudgeError, UserError
from mljudge.packages.homework import Homework
from mljudge_tools.server.accounts.roles import organisers_only
from mljudge_tools.server.admin.site import organiser_site
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.models import Problem, Round, Site, Submission
from mljudge_tools.server.problems import importing, storing
from mljudge_tools.server.problems.copying import Copy, slug_of


class AddProblemForm(forms.Form):
    """When it is valid, `found` holds what to store."""

    package = forms.FileField(
        required=False,
        label="Zip",
        help_text="A problem's folder, a homework's folder or an ICPC package, up to 64 MiB. "
        "It is checked first, which can take a minute.",
    )
    path = forms.CharField(
        required=False,
        label="Or a path",
        widget=forms.TextInput(attrs={"size": 60}),
        help_text="A folder or a zip on the server, or the name of a bundled problem.",
    )
    name = forms.SlugField(
        required=False, max_length=60, help_text="For its address. By default, the folder's name."
    )
    replace = forms.BooleanField(
        required=False,
        help_text="Replace what has the same name. Submissions stay, as do texts typed here.",
    )
    found: importing.Import

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if bool(data["path"]) == bool(upload := data["package"]):
            raise forms.ValidationError("Give either a path or a file.")
        try:
            if upload:
                self.found = importing.load_upload(
                    upload.name, upload.chunks(), data["name"].lower()
                )
            else:
                self.found = importing.load(os.path.expanduser(data["path"]), data["name"].lower())
            self._check_names(data["replace"])
        except (UserError, JudgeError, OSError) as error:
            raise forms.ValidationError(str(error)) from None
        return data

    def _check_names(self, replace: bool) -> None:
        for problem, _ in self.found.copies:
            taken = Problem.objects.filter(slug=problem.slug).exists()
            alike = Problem.objects.filter(title=problem.title).first()
            if taken and not replace:
                raise UserError(
                    f"There is a problem named '{problem.slug}'. Tick Replace to overwrite it."
                )
            if replace and alike and not taken and not self.found.homework:
                raise UserError(
                    f"There is no problem named '{problem.slug}'. To replace {alike}, give the "
                    f"name '{alike.slug}'. To add another, untick Replace."
                )
        if homework := self.found.homework:
            old = Round.objects.filter(slug=_address(homework)).first()
            if old and not (replace and old.kind == Round.Kind.HOMEWORK):
                raise UserError(
                    f"There is a round named '{old.slug}'. Give another name or, if it is this "
                    "homework, tick Replace."
                )


@organisers_only
def add_problem(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = AddProblemForm(initial=request.GET.dict())
    elif (form := AddProblemForm(request.POST, request.FILES)).is_valid():
        with transaction.atomic():
            return _store(request, form.found)
    return organiser_site.form_page(request, "Add a problem or a homework", form)


def _store(request: HttpRequest, found: importing.Import) -> HttpResponse:
    Site.objects.select_for_update().get()
    for copy in found.copies:
        store(request, copy)
    if found.homework:
        round = _homework_round(request, found.homework, found.weights)
        return redirect(f"{round.get_absolute_url()}edit/")
    problem = found.copies[0].problem
    if not (problem.in_practice or Round.objects.filter(items__problem=problem).exists()):
        messages.info(request, "It is hidden. Open it for practice, or put it in a round.")
    return redirect("admin:server_problem_change", problem.pk)


def store(request: HttpRequest, copy: Copy, keep_edits: bool = True) -> None:
    """Store a problem, and tell the organiser what follows from that."""
    problem = copy.problem
    verb = "Replaced" if Problem.objects.filter(slug=problem.slug).exists() else "Added"
    storing.save(copy, keep_edits)
    message = f"{verb} {problem.title} as '{problem.slug}'."
    if kept := ", ".join(problem.edited):
        message += f" What was typed here is kept ({kept}): see that it still holds."
    if Submission.objects.filter(problem=problem, kind=Submission.Kind.GRADED).exists():
        message += " You may want to rejudge."
    messages.success(request, message)


def _address(homework: Homework) -> str:
    return slug_of(homework.name)[:60]


def _homework_round(request: HttpRequest, homework: Homework, weights: dict[str, float]) -> Round:
    problems = Problem.objects.in_bulk(weights, field_name="slug")
    round = Round.objects.filter(slug=_address(homework)).first()
    if round is None:
        start = timezone.now().replace(minute=0, second=0, microsecond=0) + timedelta(days=1)
        due = start + timedelta(weeks=1)
        round = Round.new(
            Round.Kind.HOMEWORK,
            slug=_address(homework),
            title=homework.title[:100],
            start=start,
            due=due,
            end=due,
            visible=False,
            shortcuts=homework.shortcuts,
        )
        messages.info(request, "The homework is hidden. Set its times, and make it visible.")
    elif Submission.objects.filter(round=round, counts=True).exists():
        messages.warning(request, "Students have begun, so its list and weights are unchanged.")
        return round
    round.version += 1
    round.save()
    round.set_problems({problems[slug]: weight for slug, weight in weights.items()})
    jobs.draw_ahead(problems.values())
    return round
