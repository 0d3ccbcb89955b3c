"""The organisers' front page."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from mljudge_tools.server.accounts.pages import join_code
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.models import Message, Site, Submission


class OrganiserSite(admin.AdminSite):
    site_header = site_title = "Organise"
    index_title = ""
    index_template = "admin/server/overview.html"
    enable_nav_sidebar = False

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        overview = {
            "questions": Message.objects.filter(answer="")
            .select_related("round")
            .order_by("round_id"),
            "join_code": join_code(Site.objects.get()),
            "workers": jobs.live_workers().count(),
            "waiting": Submission.objects.filter(pending=True).count(),
            "errors": Submission.objects.filter(verdict="JE", kind=Submission.Kind.GRADED).count(),
            "failed_rejudges": Submission.objects.exclude(rejudge_error="").count(),
        }
        return super().index(request, overview)

    def form_page(self, request: HttpRequest, title: str, form: forms.Form) -> HttpResponse:
        context = {**self.each_context(request), "title": title, "form": form}
        return render(request, "admin/server/form.html", context)


organiser_site = OrganiserSite()
