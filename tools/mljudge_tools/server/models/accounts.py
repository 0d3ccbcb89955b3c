"""Users, and their attempts to log in."""

from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Upper

_USERNAME = RegexValidator(r"^[\w.@+'-]+\Z", "Use only letters, digits and @ . + - _ '")
_ASSISTANTS_MAY = {"server.view_user", "server.view_problem", "server.view_submission"}


class Users(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractBaseUser):
    class Role(models.TextChoices):
        STUDENT = "student", "Student or contestant"
        ASSISTANT = "assistant", "Teaching assistant"
        ORGANISER = "organiser", "Organiser"

    username = models.CharField(max_length=80, unique=True, validators=[_USERNAME])
    name = models.CharField(max_length=100, blank=True)
    email = models.EmailField(blank=True)
    student_id = models.CharField("student ID", max_length=80, blank=True)
    section = models.CharField(max_length=200, blank=True)
    role = models.CharField(
        max_length=10,
        choices=Role,
        default=Role.STUDENT,
        help_text="An assistant reads, rejudges, extends and overrides. An organiser does "
        "everything. Neither is ranked, except in rounds that they finished as a student.",
    )
    is_active = models.BooleanField(
        "active",
        default=True,
        help_text="Untick to shut the user out, and off the scoreboards of unfinished rounds.",
    )
    token_digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)

    objects: ClassVar[Users] = Users()
    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Upper("username"),
                name="one_username_in_any_case",
                violation_error_message="That username is taken.",
            )
        ]

    def set_password(self, raw_password: str | None) -> None:
        """A new password also ends the API token."""
        # Django also calls this to strengthen a hash, and then saves the password alone.
        super().set_password(raw_password)
        self.token_digest = ""

    @property
    def is_staff(self) -> bool:
        return self.role != User.Role.STUDENT

    @property
    def is_organiser(self) -> bool:
        return self.role == User.Role.ORGANISER

    @property
    def competes(self) -> bool:
        return self.is_active and not self.is_staff

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and (self.is_organiser or (self.is_staff and perm in _ASSISTANTS_MAY))

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_staff


class Attempt(models.Model):
    """One try at something that is limited, such as logging in."""

    key = models.CharField(max_length=64, db_index=True)
    expires = models.FloatField(db_index=True)
