"""Rejudging, as staff ask for it."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest

from mljudge.views.text import counted
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.models import Submission


def rejudge(request: HttpRequest, submissions: QuerySet[Submission]) -> None:
    messages.success(request, f"{counted(jobs.rejudge(submissions), 'submission')} to rejudge.")
