"""The organisers' pages."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import slugify

from mljudge.errors import JudgeError, UserError
from mljudge.views.text import counted
from mljudge_tools.server import admin_forms
from mljudge_tools.server.accounts import spreadsheets
from mljudge_tools.server.accounts.pages import join_code
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.models import Contest, Problem, Site, Submission, User
from mljudge_tools.server.problems import importing
from mljudge_tools.server.rounds.access import access_of

# Only the type stubs make these classes generic.
if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    BaseUserAdmin = UserAdmin[Any]
else:
    ModelAdmin, BaseUserAdmin = admin.ModelAdmin, UserAdmin


class OrganiserSite(admin.AdminSite):
    site_header = site_title = "Organise"
    index_title = ""
    index_template = "admin/server/overview.html"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        results = self.admin_view(self.results)
        return [
            path("import-users/", self.admin_view(self.import_users), name="import-users"),
            path("results.csv", results, name="results"),
            path("results-<int:number>.csv", results, name="results"),
            *super().get_urls(),
        ]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        access = access_of(request)
        overview = {
            "access": access,
            "contests": Contest.objects.order_by("-start")[:5],
            "join_code": join_code(access.site),
            "workers": jobs.live_workers().count(),
            "waiting": Submission.objects.filter(pending=True).count(),
            "errors": Submission.objects.filter(verdict="JE", kind=Submission.Kind.GRADED).count(),
            "failed_rejudges": Submission.objects.exclude(rejudge_error="").count(),
        }
        return super().index(request, overview)

    def form_page(self, request: HttpRequest, title: str, form: forms.Form) -> HttpResponse:
        context = {**self.each_context(request), "title": title, "form": form}
        return render(request, "admin/server/form.html", context)

    def import_users(self, request: HttpRequest) -> HttpResponse:
        form = admin_forms.ImportUsersForm(request.POST or None, request.FILES or None)
        if form.is_valid() and (table := form.import_users()):
            return spreadsheets.csv_response("accounts", table)
        return self.form_page(request, "Import users", form)

    def results(self, request: HttpRequest, number: int | None = None) -> HttpResponse:
        contest = None if number is None else get_object_or_404(Contest, pk=number)
        name = f"results-{slugify(contest.title) if contest else 'practice'}"
        return spreadsheets.csv_response(name, spreadsheets.result_rows(contest))


organiser_site = OrganiserSite()


def _rejudge(request: HttpRequest, submissions: QuerySet[Submission]) -> None:
    messages.success(request, f"{counted(jobs.rejudge(submissions), 'submission')} to rejudge.")


@admin.register(Site, site=organiser_site)
class SettingsAdmin(ModelAdmin):
    form = admin_forms.SettingsForm

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:server_site_change", Site.objects.get().pk)


@admin.register(User, site=organiser_site)
class PeopleAdmin(BaseUserAdmin):
    add_form = admin_forms.NewUserForm
    add_fieldsets = [
        (None, {"fields": ["username", "name", "email", "password1", "password2", "is_staff"]})
    ]
    fieldsets = [
        (None, {"fields": ["username", "name", "email", "password", "is_staff", "is_active"]})
    ]
    list_display = ["username", "name", "email", "is_staff", "is_active", "last_login"]
    list_filter = ["is_staff", "is_active"]
    search_fields = ["username", "name", "email"]
    filter_horizontal = ()


@admin.register(Problem, site=organiser_site)
class ProblemAdmin(ModelAdmin):
    list_display = ["title", "slug", "topic", "order", "in_practice"]
    list_editable = ["order", "in_practice"]
    list_filter = ["in_practice", "topic"]
    search_fields = ["title", "slug"]
    readonly_fields = ["slug", "origin", "cpu_seconds", "memory_mib"]
    actions = ["open_for_practice", "hide", "rejudge", "reload"]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = admin_forms.AddProblemForm(request.POST or None, request.FILES or None)
        if not form.is_valid():
            return organiser_site.form_page(request, "Add a problem", form)
        problem, bundle = form.loaded
        importing.save(problem, bundle)
        hidden = "" if problem.in_practice else " Open it for practice, or put it in a contest."
        messages.success(request, f"Stored {problem.title}.{hidden}")
        return redirect("admin:server_problem_change", problem.pk)

    @admin.action(description="Open for practice")
    def open_for_practice(self, request: HttpRequest, problems: QuerySet[Problem]) -> None:
        messages.success(
            request, f"Opened {counted(problems.update(in_practice=True), 'problem')}."
        )

    @admin.action(description="Hide from practice")
    def hide(self, request: HttpRequest, problems: QuerySet[Problem]) -> None:
        messages.success(request, f"Hid {counted(problems.update(in_practice=False), 'problem')}.")

    @admin.action(description="Rejudge their submissions")
    def rejudge(self, request: HttpRequest, problems: QuerySet[Problem]) -> None:
        _rejudge(request, Submission.objects.filter(problem__in=problems))

    @admin.action(description="Read again from where they came")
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


@admin.register(Contest, site=organiser_site)
class ContestAdmin(ModelAdmin):
    list_display = ["title", "active", "start", "end", "scoring", "results"]
    filter_horizontal = ["problems"]
    actions = ["rejudge"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name in ("start", "end"):
            zone = timezone.get_current_timezone_name()
            kwargs["help_text"] = f"In the time zone {zone}, which you can change in the settings."
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_form(self, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(*args, **kwargs)
        form.base_fields["problems"].widget.can_add_related = False
        return form

    def save_related(self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> None:
        super().save_related(request, form, *args, **kwargs)
        jobs.draw_ahead(form.instance.problems.all())

    def results(self, contest: Contest) -> str:
        return format_html('<a href="{}">CSV</a>', reverse("admin:results", args=[contest.pk]))

    @admin.action(description="Rejudge their submissions")
    def rejudge(self, request: HttpRequest, contests: QuerySet[Contest]) -> None:
        _rejudge(request, Submission.objects.filter(contest__in=contests))


@admin.register(Submission, site=organiser_site)
class SubmissionAdmin(ModelAdmin):
    list_display = ["id", "time", "user", "problem", "language", "verdict", "score", "status"]
    list_filter = [
        "verdict",
        "pending",
        ("rejudge_error", admin.EmptyFieldListFilter),
        "contest",
        "problem",
        "language",
    ]
    list_select_related = ["user", "problem"]
    search_fields = ["user__username", "user__name"]
    actions = ["rejudge"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        graded = Submission.objects.filter(kind=Submission.Kind.GRADED)
        return graded.defer("source", "input", "report")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Submissions"})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        return redirect(f"/submissions/{object_id}/")

    @admin.action(description="Rejudge")
    def rejudge(self, request: HttpRequest, submissions: QuerySet[Submission]) -> None:
        _rejudge(request, submissions)
