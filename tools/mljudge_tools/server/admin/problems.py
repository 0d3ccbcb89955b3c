"""The organisers' pages about problems."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from mljudge.errors import JudgeError, UserError
from mljudge.views.text import counted
from mljudge_tools.server.admin import adding
from mljudge_tools.server.admin.base import Admin
from mljudge_tools.server.admin.site import organiser_site
from mljudge_tools.server.models import Override, Problem, Round, Submission
from mljudge_tools.server.problems import importing, storing
from mljudge_tools.server.rounds.rejudging import rejudge


@admin.register(Problem, site=organiser_site)
class ProblemAdmin(Admin):
    list_display = ["title", "slug", "topic", "order", "in_practice"]
    list_editable = ["order", "in_practice"]
    list_filter = ["in_practice", "topic"]
    search_fields = ["title", "slug"]
    readonly_fields = ["slug", "source", "cpu_seconds", "memory_mib"]
    actions = ["open_for_practice", "hide", "rejudge", "reload", "restore"]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return adding.add_problem(request)

    @admin.display(description="Came from")
    def source(self, problem: Problem) -> str:
        link = '{} · <a href="{}?name={}&amp;replace=on">Replace its package</a>'
        page = reverse("admin:server_problem_add")
        return format_html(link, problem.origin or "An upload", page, problem.slug)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        stored = Problem.objects.get(pk=obj.pk)
        for name in storing.TEXTS:
            # A browser changes the ends of lines, and that is no edit.
            old, new = (getattr(one, name).strip().splitlines() for one in (stored, obj))
            if old != new and name not in obj.edited:
                obj.edited.append(name)
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        rounds = Round.objects.filter(items__problem__in=objs).distinct()
        protected = [f"Its place in {round}" for round in rounds]
        if count := storing.attempts_on(objs).count():
            protected.append(f"{counted(count, 'submission')} of students. Hide it instead.")
        if count := Override.objects.filter(problem__in=objs).count():
            protected.append(counted(count, "overridden score"))
        doomed = [f"{one}, with its drafts, trial runs and staff's submissions" for one in objs]
        return doomed, {"problems": len(doomed)}, set(), protected

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        storing.delete(Problem.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Problem]) -> None:
        storing.delete(queryset)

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
        _read_again(request, problems, keep_edits=True)

    @admin.action(description="Read again, and drop what was typed here", permissions=["change"])
    def restore(self, request: HttpRequest, problems: QuerySet[Problem]) -> None:
        _read_again(request, problems, keep_edits=False)


def _read_again(request: HttpRequest, problems: QuerySet[Problem], keep_edits: bool) -> None:
    for old in problems:
        try:
            if not old.origin:
                raise UserError("it was uploaded; use the link Replace on its page")
            found = importing.load(old.origin, old.slug)
            if found.homework:
                raise UserError(f"{old.origin} now holds a homework")
        except (UserError, JudgeError, OSError) as error:
            messages.error(request, f"{old.title} stays as it was: {error}")
        else:
            adding.store(request, found.copies[0], keep_edits)
