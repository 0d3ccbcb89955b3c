"""What a site stores."""

import secrets
import time
import uuid
import zoneinfo
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models, transaction
from django.db.models import Q
from django.db.models.functions import Upper
from django.urls import reverse
from django.utils import timezone

from mljudge.languages import LANGUAGES
from mljudge.results import Verdict


class Users(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractBaseUser):
    """A contestant, or an organiser, who may do everything."""

    username = models.CharField(max_length=80, unique=True, validators=[UnicodeUsernameValidator()])
    name = models.CharField(max_length=100, blank=True)
    email = models.EmailField(blank=True)
    is_staff = models.BooleanField(
        "organiser", default=False, help_text="Sees and changes everything, and is not ranked."
    )
    is_active = models.BooleanField(
        "active", default=True, help_text="Untick to shut the user out and off the scoreboard."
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

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_staff


class Feedback(models.TextChoices):
    VERDICT = "verdict", "The verdict and the score"
    TESTS = "tests", "Also which tests passed"
    DIAGNOSIS = "diagnosis", "Also the diagnosis"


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

    class Editorials(models.TextChoices):
        SOLVED = "solved", "To those who solved the problem"
        ALWAYS = "always", "To everyone"
        NEVER = "never", "To nobody"

    title = models.CharField(max_length=60, default="mljudge")
    registration = models.CharField(max_length=10, choices=Registration, default=Registration.CODE)
    join_code = models.CharField(max_length=40, default=new_join_code)
    feedback = models.CharField(
        "feedback in practice", max_length=10, choices=Feedback, default=Feedback.DIAGNOSIS
    )
    editorials = models.CharField(
        "editorials in practice", max_length=10, choices=Editorials, default=Editorials.SOLVED
    )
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


class Problem(models.Model):
    """A problem as its page shows it. What workers need is in its `Bundle`."""

    slug = models.SlugField(max_length=80, unique=True)
    title = models.CharField(max_length=200)
    topic = models.CharField(max_length=80)
    order = models.IntegerField(default=1000, help_text="Problems are listed in this order.")
    in_practice = models.BooleanField(
        "open for practice", default=False, help_text="Its statement is then public."
    )
    statement = models.TextField(blank=True, help_text="Markdown, with LaTeX between dollar signs.")
    editorial = models.TextField(blank=True)
    origin = models.CharField(max_length=1000, blank=True, editable=False)
    cpu_seconds = models.FloatField(editable=False)
    memory_mib = models.IntegerField(editable=False)
    starters = models.JSONField(default=dict, editable=False)
    sample_input = models.TextField(blank=True, editable=False)
    has_pdf = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["order", "slug"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("problem", args=[self.slug])


class Bundle(models.Model):
    """A problem's files, as a zip. An upgrade of mljudge leaves them as they are.

    `tests` holds the tests from the site's seed, and is null until they are drawn. It is empty for
    an ICPC package, which has its own in `files`.
    """

    problem = models.OneToOneField(Problem, models.CASCADE, primary_key=True)
    revision = models.UUIDField(default=uuid.uuid4)
    entry = models.CharField(max_length=300)
    files = models.BinaryField()
    tests = models.BinaryField(null=True)
    pdf = models.BinaryField(null=True)


class Contest(models.Model):
    class Scoring(models.TextChoices):
        POINTS = "points", "Points: the best score on each problem"
        ICPC = "icpc", "ICPC: problems solved, then penalty time"

    title = models.CharField(max_length=100)
    active = models.BooleanField(
        default=True,
        help_text="While ticked, the site shows this contest alone. Untick to return to practice.",
    )
    start = models.DateTimeField()
    end = models.DateTimeField()
    problems = models.ManyToManyField(Problem, help_text="They are lettered in the list's order.")
    scoring = models.CharField(max_length=10, choices=Scoring, default=Scoring.POINTS)
    feedback = models.CharField(max_length=10, choices=Feedback, default=Feedback.VERDICT)
    freeze_minutes = models.PositiveIntegerField(
        default=0, help_text="The scoreboard hides results from this long before the end."
    )
    unfrozen = models.BooleanField(default=False, help_text="Tick to reveal the frozen results.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(end__gt=models.F("start")),
                name="contest_ends_after_start",
                violation_error_message="The end must come after the start.",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        others = Contest.objects.exclude(pk=self.pk).filter(active=True, end__gt=timezone.now())
        if self.active and (other := others.first()):
            message = f"“{other}” is active and has not ended. Untick this box, or that contest's."
            raise ValidationError({"active": message})

    def save(self, **options: Any) -> None:
        with transaction.atomic():
            if self.active:
                Contest.objects.exclude(pk=self.pk).update(active=False)
            super().save(**options)

    @property
    def started(self) -> bool:
        return timezone.now() >= self.start

    @property
    def over(self) -> bool:
        return timezone.now() >= self.end

    @property
    def frozen_since(self) -> datetime | None:
        """The moment from which results are hidden, once it has come."""
        length = (self.end - self.start).total_seconds()
        moment = self.end - timedelta(seconds=min(60 * self.freeze_minutes, length))
        hidden = self.freeze_minutes and not self.unfrozen and timezone.now() >= moment
        return moment if hidden else None


class Submission(models.Model):
    """A program to judge. While it is `pending`, workers see to it that it has a job."""

    class Kind(models.TextChoices):
        GRADED = "graded"
        SAMPLES = "samples"
        INPUT = "input"

    user = models.ForeignKey(User, models.CASCADE, db_index=False)
    problem = models.ForeignKey(Problem, models.PROTECT)
    contest = models.ForeignKey(Contest, models.PROTECT, null=True, blank=True, db_index=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GRADED)
    # Seconds since 1970: a scoreboard reads every row, and dates are slow to parse.
    timestamp = models.FloatField(default=time.time)
    language = models.CharField(max_length=20)
    filename = models.CharField(max_length=100)
    pending = models.BooleanField(default=True)
    round = models.PositiveIntegerField(default=0)  # How often it was rejudged.
    attempts = models.PositiveIntegerField(default=0)  # How often this round was begun.
    verdict = models.CharField(max_length=3, blank=True)
    score = models.IntegerField(default=0)
    source = models.TextField()
    input = models.TextField(blank=True)
    report = models.BinaryField(null=True)
    rejudge_error = models.TextField(blank=True)  # Why the last rejudge gave no new verdict.

    user_id: int
    problem_id: int
    contest_id: int | None

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["user", "timestamp"], name="by_user"),
            models.Index(fields=["user", "problem", "id"], name="by_user_and_problem"),
            models.Index(fields=["round", "id"], condition=Q(pending=True), name="waiting"),
            # Holds all that a scoreboard reads.
            models.Index(
                fields=["contest", "kind", "timestamp", "user", "problem", "verdict", "score"],
                name="for_scoreboard",
            ),
        ]

    def __str__(self) -> str:
        return f"Submission {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("submission", args=[self.pk])

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.timestamp, UTC)

    @property
    def status(self) -> str:
        return "done" if not self.pending else "judging" if self.attempts else "queued"

    @property
    def meaning(self) -> str:
        """The verdict in words, or how far judging has come."""
        return self.status.capitalize() if self.pending else Verdict(self.verdict).meaning

    @property
    def language_title(self) -> str:
        return LANGUAGES[self.language].title


class Worker(models.Model):
    """A worker's heartbeat, by the database's clock."""

    name = models.CharField(max_length=300, primary_key=True)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Attempt(models.Model):
    """One try at something that is limited, such as logging in."""

    key = models.CharField(max_length=64, db_index=True)
    expires = models.FloatField(db_index=True)
