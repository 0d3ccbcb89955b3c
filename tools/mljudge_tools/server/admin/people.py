"""The organisers' pages about users."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserCreationForm
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from mljudge_tools.server.accounts import class_pages
from mljudge_tools.server.admin.base import Admin
from mljudge_tools.server.admin.searching import ExactFirst
from mljudge_tools.server.admin.site import organiser_site
from mljudge_tools.server.models import Site, User

# Only the type stubs make this class generic.
if TYPE_CHECKING:
    BaseUserAdmin = UserAdmin[Any]
else:
    BaseUserAdmin = UserAdmin

_PERSON = ["username", "name", "email", "student_id", "section"]


class NewUserForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = (*_PERSON, "role")


@admin.register(User, site=organiser_site)
class PeopleAdmin(ExactFirst, Admin, BaseUserAdmin):
    """Nobody demotes, shuts out or deletes themselves, so an organiser always remains."""

    add_form = NewUserForm
    add_fieldsets = [(None, {"fields": [*_PERSON, "password1", "password2", "role"]})]
    fieldsets = [(None, {"fields": [*_PERSON, "password", "role", "is_active"]})]
    list_display = [*_PERSON, "role", "is_active", "last_login"]
    list_filter = ["role", "section", "is_active"]
    search_fields = ["username", "name", "email", "student_id"]
    filter_horizontal = ()
    actions = ["reissue"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ["role", "is_active"] if obj == request.user else []

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        # Two organisers may be demoting each other at this moment.
        Site.objects.select_for_update().get()
        if User.objects.filter(pk=request.user.pk, role=User.Role.ORGANISER, is_active=True):
            super().save_model(request, obj, form, change)

    @admin.action(description="Give them new passwords", permissions=["change"])
    def reissue(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        if others := list(users.exclude(pk=request.user.pk)):
            return class_pages.reissue_preview(request, others)
        messages.error(request, "Change your own password on your account page.")
        return None
