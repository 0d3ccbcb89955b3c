"""Rounds, which are what people submit to, and what staff add to them."""

from datetime import datetime, timedelta
from functools import cached_property
from itertools import count, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import F, Max, Q
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from mljudge_tools.server.models.accounts import User
from mljudge_tools.server.models.problems import Problem


class Feedback(models.TextChoices):
    """Each level shows all that the one before it does."""

    VERDICT = "verdict", "The verdict and the score"
    TESTS = "tests", "Also which tests passed"
    DIAGNOSIS = "diagnosis", "Also the diagnosis, and hints"
    LINE = "line", "Also the faulty line"

    @property
    def level(self) -> int:
        return list(Feedback).index(self)

    def includes(self, other: "Feedback") -> bool:
        return self.level >= other.level


class Entry(NamedTuple):
    """A problem as a round lists it. `weight` is the points that it is worth there."""

    letter: str
    problem: Problem
    weight: float


class Round(models.Model):
    """Practice has no times. The round named `PRACTICE` lists the problems that are open."""

    PRACTICE = "practice"

    class Kind(models.TextChoices):
        PRACTICE = "practice"
        HOMEWORK = "homework"
        EXAM = "exam"
        CONTEST = "contest"

    class Scoring(models.TextChoices):
        POINTS = "points", "Points: the best score on each problem"
        ICPC = "icpc", "ICPC: problems solved, then penalty time"

    class Editorials(models.TextChoices):
        ENDED = "ended", "Once it has closed for everyone"
        SOLVED = "solved", "To those who solved the problem"
        ALWAYS = "always", "Always"
        NEVER = "never", "Never"

    # What a new round of each kind has in place of the fields' defaults.
    DEFAULTS: dict[str, dict[str, Any]] = {
        Kind.PRACTICE: {
            "feedback": Feedback.LINE,
            "editorials": Editorials.SOLVED,
            "scoreboard": True,
            "shortcuts": True,
        },
        Kind.HOMEWORK: {"feedback": Feedback.DIAGNOSIS},
        Kind.EXAM: {"exclusive": True},
        Kind.CONTEST: {"scoreboard": True},
    }

    kind = models.CharField(max_length=10, choices=Kind)
    title = models.CharField(max_length=100)
    slug = models.SlugField("address", max_length=60, unique=True)
    description = models.TextField(blank=True)
    visible = models.BooleanField(default=True)
    sections = models.JSONField(default=list, blank=True)  # Empty for everyone.
    start = models.DateTimeField(null=True, blank=True)
    due = models.DateTimeField(null=True, blank=True)  # Only homework has one.
    end = models.DateTimeField(null=True, blank=True)
    late_penalty = models.PositiveIntegerField(default=0, validators=[MaxValueValidator(100)])
    scoring = models.CharField(max_length=10, choices=Scoring, default=Scoring.POINTS)
    feedback = models.CharField(max_length=10, choices=Feedback, default=Feedback.VERDICT)
    editorials = models.CharField(max_length=10, choices=Editorials, default=Editorials.ENDED)
    scoreboard = models.BooleanField(default=False)
    exclusive = models.BooleanField(default=False)
    shortcuts = models.BooleanField(default=False)
    freeze_minutes = models.PositiveIntegerField(default=0)
    unfrozen = models.BooleanField(default=False)
    # A freeze that had begun when the round was last changed. Moving the end does not lift it.
    frozen_at = models.DateTimeField(null=True, editable=False)
    unranked = models.ManyToManyField(User, blank=True, related_name="+")
    version = models.PositiveIntegerField(default=0)  # Tells a form that is out of date.

    items: "models.Manager[RoundProblem]"
    extensions: "models.Manager[Extension]"
    overrides: "models.Manager[Override]"
    messages: "models.Manager[Message]"

    class Meta:
        ordering = [F("start").asc(nulls_last=True), "id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(end__gt=F("start")),
                name="round_ends_after_start",
                violation_error_message="The end must come after the start.",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, **options: Any) -> None:
        stored = Round.objects.filter(pk=self.pk).first()
        self.frozen_at = stored.frozen_since if stored else None
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.slug])

    @classmethod
    def new(cls, kind: str, **fields: Any) -> "Round":
        """An unsaved round with the rules that are usual for its kind."""
        return cls(kind=kind, **{**cls.DEFAULTS[kind], **fields})

    @classmethod
    def practice(cls) -> "Round":
        return cls.objects.get(slug=cls.PRACTICE)

    @property
    def is_main(self) -> bool:
        return self.slug == self.PRACTICE

    @property
    def icpc(self) -> bool:
        return self.scoring == self.Scoring.ICPC

    def problems(self) -> models.QuerySet[Problem]:
        """Its problems in order, each with its `weight`."""
        if self.is_main:
            return Problem.objects.filter(in_practice=True).annotate(weight=F("max_score"))
        listed = Problem.objects.filter(items__round=self)
        return listed.annotate(weight=F("items__weight")).order_by("items__position")

    @cached_property
    def entries(self) -> list[Entry]:
        letters = ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))
        problems: Any = self.problems().only("slug", "title", "topic", "difficulty")
        return [Entry(letter, one, one.weight) for letter, one in zip(letters, problems)]

    def set_problems(self, weights: dict[Problem, float | None]) -> None:
        """List these problems, in this order. One without a weight is worth its own points."""
        self.items.all().delete()
        RoundProblem.objects.bulk_create(
            RoundProblem(
                round=self,
                problem=problem,
                position=position,
                weight=problem.max_score if weight is None else weight,
            )
            for position, (problem, weight) in enumerate(weights.items())
        )

    def is_for(self, section: str) -> bool:
        return not self.sections or section in self.sections

    @property
    def started(self) -> bool:
        return self.start is None or timezone.now() >= self.start

    @cached_property
    def extended_to(self) -> datetime | None:
        latest: datetime | None = self.extensions.aggregate(end=Max("end"))["end"]
        return latest

    @property
    def over(self) -> bool:
        """Whether it has closed for everyone, extensions included."""
        return self.end is not None and timezone.now() >= max(
            self.end, self.extended_to or self.end
        )

    @property
    def running(self) -> bool:
        return self.end is not None and self.started and not self.over

    @property
    def frozen_since(self) -> datetime | None:
        """The moment from which results are hidden, once it has come."""
        if self.unfrozen or self.start is None or self.end is None:
            return None
        length = (self.end - self.start).total_seconds()
        planned = self.end - timedelta(seconds=min(60 * self.freeze_minutes, length))
        if self.freeze_minutes and planned <= timezone.now():
            return min(planned, self.frozen_at or planned)
        return self.frozen_at

    def deadlines(self, extension: "Extension | None") -> tuple[datetime | None, datetime | None]:
        """The due and closing times of someone with this extension, which only ever adds time."""
        if extension is None or self.end is None:
            return self.due, self.end
        return self.due and max(self.due, extension.due), max(self.end, extension.end)


class RoundProblem(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="items")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="items")
    position = models.PositiveIntegerField()
    weight = models.FloatField()

    class Meta:
        verbose_name = "place in a round"
        constraints = [models.UniqueConstraint("round", "problem", name="listed_once")]

    def __str__(self) -> str:
        return f"{self.problem} in {self.round}"


class Exemption(models.Model):
    """What staff decide for one student, and why."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=300)
    by = models.CharField(max_length=80)
    time = models.DateTimeField(auto_now=True)

    user_id: int
    round_id: int

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"for {self.user}, given by {self.by}"


class Extension(Exemption):
    round = models.ForeignKey(Round, models.CASCADE, related_name="extensions")
    due = models.DateTimeField()
    end = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("round", "user", name="one_extension")]


class Override(Exemption):
    """Points that stand in place of what a student earned on a problem."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="overrides")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="+")
    points = models.FloatField()

    problem_id: int

    class Meta:
        constraints = [models.UniqueConstraint("round", "user", "problem", name="one_override")]


class Message(models.Model):
    """A question with its answer, or an announcement, which is an answer that nobody asked for."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="messages")
    asker = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    question = models.TextField(blank=True)
    answer = models.TextField(blank=True)
    public = models.BooleanField(default=False)
    time = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-time"]


@receiver(pre_save, sender=User)
def _rank_in_unfinished_rounds(instance: User, update_fields: object, **_: Any) -> None:
    """A new role, or being shut out, changes no standings that are final."""
    stored = None if update_fields else User.objects.filter(pk=instance.pk).first()
    if stored and stored.competes != instance.competes:
        for round in Round.objects.all():
            if not round.over:
                (round.unranked.remove if instance.competes else round.unranked.add)(stored)
