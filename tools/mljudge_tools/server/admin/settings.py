"""The page of the site's settings."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from mljudge.languages import LANGUAGES, is_installed
from mljudge_tools.server.admin.base import Admin
from mljudge_tools.server.admin.site import organiser_site
from mljudge_tools.server.models import Site


def _language_choices() -> list[tuple[str, str]]:
    return [(name, one.title) for name, one in LANGUAGES.items() if is_installed(one)]


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    languages = forms.MultipleChoiceField(
        choices=_language_choices,
        widget=forms.CheckboxSelectMultiple,
        help_text="Those installed on this machine. Every worker needs them too.",
    )


@admin.register(Site, site=organiser_site)
class SettingsAdmin(Admin):
    form = SettingsForm

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:server_site_change", Site.objects.get().pk)
