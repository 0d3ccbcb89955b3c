"""What people write: submissions, and drafts of them."""

import time
from datetime import UTC, datetime

from django.db import models
from django.db.models import Q
from django.urls import reverse

from mljudge.languages import LANGUAGES
from mljudge.results import Verdict
from mljudge_tools.server.models.accounts import User
from mljudge_tools.server.models.problems import Problem
from mljudge_tools.server.models.rounds import Feedback, Round


class Submission(models.Model):
    """A program to judge. While it is `pending`, workers see to it that it has a job."""

    class Kind(models.TextChoices):
        GRADED = "graded"
        SAMPLES = "samples"
        INPUT = "input"

    user = models.ForeignKey(User, models.CASCADE, db_index=False)
    problem = models.ForeignKey(Problem, models.PROTECT)
    round = models.ForeignKey(Round, models.PROTECT, db_index=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GRADED)
    counts = models.BooleanField(default=True)  # It is graded, and its author was a student then.
    # Seconds since 1970: a scoreboard reads every row, and dates are slow to parse.
    timestamp = models.FloatField(default=time.time)
    language = models.CharField(max_length=20)
    filename = models.CharField(max_length=100)
    pending = models.BooleanField(default=True)
    locating = models.BooleanField(default=False)  # The verdict is in; the faulty line may follow.
    retry_at = models.FloatField(null=True)
    rejudges = models.PositiveIntegerField(default=0)
    attempts = models.PositiveIntegerField(default=0)  # How often this judging was begun.
    verdict = models.CharField(max_length=3, blank=True)
    score = models.FloatField(default=0)
    max_score = models.FloatField(default=100)
    diagnosis = models.CharField(max_length=200, blank=True)  # The id of the report's diagnosis.
    source = models.TextField()
    archive = models.BinaryField(null=True)  # A zip that is judged in place of `source`.
    input = models.TextField(blank=True)
    checks_input = models.BooleanField(default=False)  # The reference may answer `input`.
    report = models.BinaryField(null=True)
    rejudge_error = models.TextField(blank=True)  # Why the last rejudge gave no new verdict.

    user_id: int
    problem_id: int
    round_id: int

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["user", "timestamp"], name="by_user"),
            models.Index(fields=["user", "problem", "id"], name="by_user_and_problem"),
            models.Index(fields=["rejudges", "id"], condition=Q(pending=True), name="waiting"),
            models.Index(fields=["id"], condition=Q(locating=True), name="to_locate"),
            models.Index(fields=["retry_at"], condition=Q(retry_at__isnull=False), name="to_retry"),
            # Holds all that marks are worked out from.
            models.Index(
                fields=[
                    "round",
                    "timestamp",
                    "counts",
                    "user",
                    "problem",
                    "verdict",
                    "score",
                    "max_score",
                ],
                name="for_marks",
            ),
        ]

    def __str__(self) -> str:
        return f"Submission {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("submission", args=[self.pk])

    @property
    def content(self) -> bytes:
        """The bytes of the file that was handed in."""
        return self.source.encode() if self.archive is None else bytes(self.archive)

    @property
    def allows_shortcuts(self) -> bool:
        return self.round.shortcuts

    @property
    def wants_location(self) -> bool:
        return self.round.feedback == Feedback.LINE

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


class Draft(models.Model):
    """One version of what a user typed. Texts that grew apart are kept as rows of their own.

    `round` is practice, whose drafts every round shares, or a round that hides all else. `writer`
    is the random name of the page that last saved it, and `serial` that page's count of changes.
    """

    INPUT = "input"  # Stands in for the language of the user's own input.

    user = models.ForeignKey(User, models.CASCADE, db_index=False)
    problem = models.ForeignKey(Problem, models.CASCADE)
    round = models.ForeignKey(Round, models.CASCADE)
    language = models.CharField(max_length=20)
    text = models.TextField(blank=True)
    writer = models.CharField(max_length=40)
    serial = models.PositiveIntegerField()
    time = models.DateTimeField()

    class Meta:
        ordering = ["-time", "-id"]
        indexes = [models.Index(fields=["user", "problem"], name="drafts_by_user")]

    def __str__(self) -> str:
        return f"{self.problem}, {self.language}"
