"""Searching for a person. Actions apply to all that was found, so `student1` must mean one."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from mljudge_tools.server.admin.base import ModelAdmin
from mljudge_tools.server.models import User


class ExactFirst(ModelAdmin):
    """A whole username, ID, address or name finds that person alone. `person` leads to the user."""

    person = "pk"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = search_term.strip()
        whole = Q(student_id__iexact=term) | Q(email__iexact=term) | Q(name__iexact=term)
        for match in [Q(username__iexact=term), whole] if term else []:
            if (users := User.objects.filter(match)).exists():
                return queryset.filter(**{f"{self.person}__in": users}), False
        return super().get_search_results(request, queryset, search_term)
