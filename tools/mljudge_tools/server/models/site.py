"""The site's settings."""

import secrets
import zoneinfo

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models


def new_seed() -> str:
    return secrets.token_hex(32)


def new_join_code() -> str:
    return secrets.token_hex(5)


def validate_time_zone(name: str) -> None:
    if name not in zoneinfo.available_timezones():
        raise ValidationError("Give a zone's name, such as Europe/Paris.")


class Site(models.Model):
    """The site's settings. There is one row."""

    class Registration(models.TextChoices):
        CODE = "code", "With the join code (not asked while only this machine can reach the site)"
        OPEN = "open", "Open to anyone"
        CLOSED = "closed", "Closed: organisers add the users"

    title = models.CharField(max_length=60, default="mljudge")
    registration = models.CharField(max_length=10, choices=Registration, default=Registration.CODE)
    join_code = models.CharField(max_length=40, default=new_join_code)
    languages = models.JSONField(default=list)
    submissions_per_minute = models.PositiveIntegerField(
        default=20,
        validators=[MinValueValidator(1)],
        help_text="For each user, trial runs included.",
    )
    time_zone = models.CharField(
        max_length=60,
        default="UTC",
        validators=[validate_time_zone],
        help_text="The zone in which times are entered and shown, such as Europe/Paris.",
    )
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    version = models.CharField(max_length=40, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "settings"

    def __str__(self) -> str:
        return self.title
