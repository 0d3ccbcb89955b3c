"""The staff's list of submissions."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect

from mljudge.results import tidy
from mljudge_tools.server.admin.base import Admin
from mljudge_tools.server.admin.searching import ExactFirst
from mljudge_tools.server.admin.site import organiser_site
from mljudge_tools.server.models import Submission
from mljudge_tools.server.rounds.rejudging import rejudge
from mljudge_tools.server.templatetags.shown import moment


@admin.register(Submission, site=organiser_site)
class SubmissionAdmin(ExactFirst, Admin):
    person = "user"
    list_display = ["id", "user", "result", "problem", "round", "when"]
    list_filter = [
        "verdict",
        "pending",
        ("rejudge_error", admin.EmptyFieldListFilter),
        "round",
        "problem",
        "language",
    ]
    list_select_related = ["user", "round", "problem"]
    search_fields = ["user__username", "user__name"]
    actions = ["rejudge"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        graded = Submission.objects.filter(kind=Submission.Kind.GRADED)
        return graded.defer("source", "archive", "input", "report")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        return redirect(f"/submissions/{object_id}/")

    @admin.display(ordering="verdict")
    def result(self, submission: Submission) -> str:
        return (
            submission.meaning
            if submission.pending
            else f"{submission.verdict}, {tidy(submission.score)}"
        )

    @admin.display(ordering="timestamp")
    def when(self, submission: Submission) -> str:
        return moment(submission.time)

    @admin.action(description="Rejudge")
    def rejudge(self, request: HttpRequest, submissions: QuerySet[Submission]) -> None:
        rejudge(request, submissions)
