"""The organisers' pages about problems."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator

from mljudge.errors import JudgeError, UserError
from mljudge.views.text import counted
from mljudge_tools.server.accounts.roles import organisers_only
from mljudge_tools.server.admin.base import Admin
from mljudge_tools.server.admin.site import organiser_site
from mljudge_tools.server.models import Problem, Submission
from mljudge_tools.server.problems import importing
from mljudge_tools.server.rounds.rejudging import rejudge


class AddProblemForm(forms.Form):
    """When it is valid, `loaded` holds the problem to save."""

    path = forms.CharField(
        required=False,
        widget=forms.TextInput(attrs={"size": 60}),
        help_text="On the server: a problem's folder, or an ICPC package as a folder or a zip.",
    )
    package = forms.FileField(
        required=False, label="Or upload", help_text="An ICPC package as a zip, up to 64 MiB."
    )
    replace = forms.BooleanField(
        required=False, help_text="Replace the problem of the same name. Its submissions stay."
    )
    loaded: importing.Loaded

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if bool(data.get("path")) == bool(data.get("package")):
            raise forms.ValidationError("Give either a path or a file.")
        try:
            if data["path"]:
                self.loaded = importing.load(os.path.expanduser(data["path"]))
            else:
                self.loaded = _load_upload(data["package"])
        except (UserError, JudgeError, OSError) as error:
            raise forms.ValidationError(str(error)) from None
        slug = self.loaded[0].slug
        if not data["replace"] and Problem.objects.filter(slug=slug).exists():
            raise forms.ValidationError(
                f"There is a problem named '{slug}'. Tick Replace to overwrite it."
            )
        return data


def _load_upload(upload: "UploadedFile[bytes]") -> importing.Loaded:
    with TemporaryDirectory() as folder:
        path = Path(folder, Path(upload.name or "").name)
        if path.suffix.lower() not in (".zip", ".kpp"):
            raise UserError(f"{upload.name}: not a zip")
        with path.open("wb") as file:
            file.writelines(upload.chunks())
        try:
            problem, bundle = importing.load(str(path))
        except UserError as error:
            raise UserError(str(error).replace(folder + os.sep, "")) from None
    problem.origin = ""
    return problem, bundle


@admin.register(Problem, site=organiser_site)
class ProblemAdmin(Admin):
    list_display = ["title", "slug", "topic", "order", "in_practice"]
    list_editable = ["order", "in_practice"]
    list_filter = ["in_practice", "topic"]
    search_fields = ["title", "slug"]
    readonly_fields = ["slug", "origin", "cpu_seconds", "memory_mib"]
    actions = ["open_for_practice", "hide", "rejudge", "reload"]

    @method_decorator(organisers_only)
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = AddProblemForm(request.POST or None, request.FILES or None)
        if not form.is_valid():
            return organiser_site.form_page(request, "Add a problem", form)
        problem, bundle = form.loaded
        importing.save(problem, bundle)
        hidden = "" if problem.in_practice else " Open it for practice, or put it in a round."
        messages.success(request, f"Stored {problem.title}.{hidden}")
        return redirect("admin:server_problem_change", problem.pk)

    @admin.action(description="Open for practice", permissions=["change"])
    def open_for_practice(self, request: HttpRequest, problems: QuerySet[Problem]) -> None:
        messages.success(
            request, f"Opened {counted(problems.update(in_practice=True), 'problem')}."
        )

    @admin.action(description="Hide from practice", permissions=["change"])
    def hide(self, request: HttpRequest, problems: QuerySet[Problem]) -> None:
        messages.success(request, f"Hid {counted(problems.update(in_practice=False), 'problem')}.")

    @admin.action(description="Rejudge their submissions")
    def rejudge(self, request: HttpRequest, problems: QuerySet[Problem]) -> None:
        rejudge(request, Submission.objects.filter(problem__in=problems))

    @admin.action(description="Read again from where they came", permissions=["change"])
    def reload(self, request: HttpRequest, problems: QuerySet[Problem]) -> None:
        for old in problems:
            try:
                if not old.origin:
                    raise UserError("it was uploaded; add it again with Replace ticked")
                problem, bundle = importing.load(old.origin)
            except (UserError, JudgeError, OSError) as error:
                messages.error(request, f"{old.title}: {error}")
            else:
                importing.save(problem, bundle)
                messages.success(request, f"Read {problem.title} again. You may want to rejudge.")
