"""The organisers' pages about users."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest, HttpResponse

from mljudge.errors import UserError
from mljudge_tools.server.accounts import spreadsheets
from mljudge_tools.server.accounts.roles import organisers_only
from mljudge_tools.server.admin.base import Admin
from mljudge_tools.server.admin.site import organiser_site
from mljudge_tools.server.downloads import csv_response
from mljudge_tools.server.models import User

# Only the type stubs make this class generic.
if TYPE_CHECKING:
    BaseUserAdmin = UserAdmin[Any]
else:
    BaseUserAdmin = UserAdmin


class NewUserForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username", "name", "email", "role")


class ImportUsersForm(forms.Form):
    file = forms.FileField(
        label="CSV file",
        help_text="Its header names the columns: username or email, and optionally name (or first "
        "name and last name) and password. When accounts.csv downloads, the import is done. It "
        "holds the passwords made for new users, which are shown only this once.",
    )

    def import_users(self) -> list[list[str]] | None:
        """The table of imported users, or None after adding the fault to the form."""
        upload = self.cleaned_data["file"]
        data = upload.read(spreadsheets.MAX_FILE_BYTES + 1)
        try:
            return spreadsheets.import_users(data, upload.name)
        except UserError as error:
            self.add_error("file", str(error))
            return None


@organisers_only
def import_users(request: HttpRequest) -> HttpResponse:
    form = ImportUsersForm(request.POST or None, request.FILES or None)
    if form.is_valid() and (table := form.import_users()):
        return csv_response("accounts", table)
    return organiser_site.form_page(request, "Import users", form)


@admin.register(User, site=organiser_site)
class PeopleAdmin(Admin, BaseUserAdmin):
    add_form = NewUserForm
    add_fieldsets = [
        (
            None,
            {
                "fields": [
                    "username",
                    "name",
                    "email",
                    "student_id",
                    "section",
                    "password1",
                    "password2",
                    "role",
                ]
            },
        )
    ]
    fieldsets = [
        (
            None,
            {
                "fields": [
                    "username",
                    "name",
                    "email",
                    "student_id",
                    "section",
                    "password",
                    "role",
                    "is_active",
                ]
            },
        )
    ]
    list_display = ["username", "name", "email", "section", "role", "is_active", "last_login"]
    list_filter = ["role", "section", "is_active"]
    search_fields = ["username", "name", "email"]
    filter_horizontal = ()
