"""The site's copies of problems."""

import uuid

from django.db import models
from django.urls import reverse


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
    max_score = models.FloatField(default=100, editable=False)
    difficulty = models.CharField(max_length=10, blank=True, editable=False)
    builds_on = models.JSONField(default=list, editable=False)  # Slugs.
    hints = models.JSONField(default=list, editable=False)  # Markdown, the gentlest first.
    edited = models.JSONField(default=list, editable=False)  # Fields that were typed on the site.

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
    wanted = models.BooleanField(default=False)  # Its tests are to be drawn ahead.
    pdf = models.BinaryField(null=True)


class Tombstone(models.Model):
    """A bundled problem that was deleted, and must not come back at the next start."""

    slug = models.SlugField(max_length=80, primary_key=True)
