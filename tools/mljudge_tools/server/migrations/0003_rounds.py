"""Contests become rounds, and so does practice. Standings stay as they were."""

import json
import zlib
from typing import Any

from django.core.validators import MaxValueValidator, RegexValidator
from django.db import migrations, models
from django.db.models import Q
from django.utils import timezone
from django.utils.text import slugify

TEXTS = {"title", "topic", "statement", "editorial"}


def key() -> tuple[str, Any]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def make_rounds(apps: Any, editor: Any) -> None:
    names = "Site", "User", "Round", "RoundProblem", "Submission"
    Site, User, Round, RoundProblem, Submission = (apps.get_model("server", n) for n in names)
    User.objects.filter(is_staff=True).update(role="organiser")
    Submission.objects.filter(~Q(kind="graded") | Q(user__is_staff=True)).update(counts=False)
    Submission.objects.filter(round=None).update(checks_input=True)
    read_reports(apps)

    taken = {"practice"}
    for contest in Round.objects.order_by("id"):
        own = Submission.objects.filter(round=contest)
        own.filter(timestamp__lt=contest.start.timestamp()).update(counts=False)
        contest.slug = slugify(contest.title)[:40] or "contest"
        while contest.slug in taken:
            contest.slug += f"-{contest.pk}"
        taken.add(contest.slug)
        # One that was put away after it was held can be read again.
        contest.visible |= contest.end <= timezone.now() and own.filter(counts=True).exists()
        contest.scoreboard = contest.exclusive = contest.shortcuts = True
        contest.save()
        for position, problem in enumerate(contest.problems.order_by("order", "slug")):
            place = {"position": position, "weight": problem.max_score}
            RoundProblem.objects.create(round=contest, problem=problem, **place)

    site = Site.objects.first()
    practice = Round.objects.create(
        kind="practice",
        slug="practice",
        title="Practice",
        feedback=site.feedback if site and site.feedback != "diagnosis" else "line",
        editorials=site.editorials if site else "solved",
        scoreboard=True,
        shortcuts=True,
    )
    Submission.objects.filter(round=None).update(round=practice)
    for round in Round.objects.all():
        round.unranked.set(User.objects.filter(is_active=False))
    # PostgreSQL alters no table that has checks waiting.
    editor.connection.check_constraints()


def read_reports(apps: Any) -> None:
    """Copy each report's diagnosis and full score into columns."""
    Problem, Submission = (apps.get_model("server", name) for name in ("Problem", "Submission"))
    alike: dict[tuple[str, float], list[int]] = {}
    full_scores: dict[int, float] = {}
    judged = Submission.objects.filter(kind="graded").exclude(report=None).order_by("id")
    for number, problem, stored in judged.values_list("id", "problem", "report").iterator():
        report = json.loads(zlib.decompress(stored))
        if full := sum(group["points"] for group in report["groups"]):
            full_scores[problem] = full
        diagnosis = report["diagnosis"]["id"][:200] if report["diagnosis"] else ""
        alike.setdefault((diagnosis, full), []).append(number)
    for (diagnosis, full), numbers in alike.items():
        for at in range(0, len(numbers), 500):
            batch = Submission.objects.filter(pk__in=numbers[at : at + 500])
            batch.update(diagnosis=diagnosis, max_score=full)
    for problem, full in full_scores.items():
        Problem.objects.filter(pk=problem).update(max_score=full)


def mark_edits(apps: Any, editor: Any) -> None:
    """Mark the texts that were typed on the site, which only the admin's log has recorded."""
    entries = apps.get_model("admin", "LogEntry").objects.filter(
        content_type__app_label="server",
        content_type__model="problem",
        change_message__startswith="[",
    )
    edited: dict[str, set[str]] = {}
    for number, message in entries.values_list("object_id", "change_message"):
        for change in json.loads(message):
            labels = change.get("changed", {}).get("fields", [])
            edited.setdefault(number, set()).update(TEXTS & {label.lower() for label in labels})
    for number, names in edited.items():
        apps.get_model("server", "Problem").objects.filter(pk=number).update(edited=sorted(names))


class Migration(migrations.Migration):
    dependencies = [
        ("server", "0002_rejudge_error"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [
        migrations.RemoveIndex("submission", "waiting"),
        migrations.RemoveIndex("submission", "for_scoreboard"),
        migrations.RemoveConstraint("contest", "contest_ends_after_start"),
        migrations.RenameModel("Contest", "Round"),
        migrations.RenameField("round", "active", "visible"),
        migrations.RenameField("submission", "round", "rejudges"),
        migrations.RenameField("submission", "contest", "round"),
        migrations.CreateModel(
            "Draft",
            [
                key(),
                ("language", models.CharField(max_length=20)),
                ("text", models.TextField(blank=True)),
                ("writer", models.CharField(max_length=40)),
                ("serial", models.PositiveIntegerField()),
                ("time", models.DateTimeField()),
                ("problem", models.ForeignKey(on_delete=models.CASCADE, to="server.problem")),
                ("round", models.ForeignKey(on_delete=models.CASCADE, to="server.round")),
                (
                    "user",
                    models.ForeignKey(db_index=False, on_delete=models.CASCADE, to="server.user"),
                ),
            ],
            {"ordering": ["-time", "-id"]},
        ),
        migrations.CreateModel(
            "Extension",
            [
                key(),
                ("reason", models.CharField(max_length=300)),
                ("by", models.CharField(max_length=80)),
                ("time", models.DateTimeField(auto_now=True)),
                ("due", models.DateTimeField()),
                ("end", models.DateTimeField()),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="extensions", to="server.round"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="server.user"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Message",
            [
                key(),
                ("question", models.TextField(blank=True)),
                ("answer", models.TextField(blank=True)),
                ("public", models.BooleanField(default=False)),
                ("time", models.DateTimeField(auto_now=True)),
                (
                    "asker",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="server.user"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="messages", to="server.round"
                    ),
                ),
            ],
            {"ordering": ["-time"]},
        ),
        migrations.CreateModel(
            "Override",
            [
                key(),
                ("reason", models.CharField(max_length=300)),
                ("by", models.CharField(max_length=80)),
                ("time", models.DateTimeField(auto_now=True)),
                ("points", models.FloatField()),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=models.PROTECT, related_name="+", to="server.problem"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="overrides", to="server.round"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="server.user"),
                ),
            ],
        ),
        migrations.CreateModel(
            "RoundProblem",
            [
                key(),
                ("position", models.PositiveIntegerField()),
                ("weight", models.FloatField()),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=models.PROTECT, related_name="items", to="server.problem"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="items", to="server.round"
                    ),
                ),
            ],
            {"verbose_name": "place in a round"},
        ),
        migrations.CreateModel(
            "Tombstone",
            [("slug", models.SlugField(max_length=80, primary_key=True, serialize=False))],
        ),
        migrations.AlterModelOptions(
            "round", {"ordering": [models.OrderBy(models.F("start"), nulls_last=True), "id"]}
        ),
        migrations.AddField("bundle", "wanted", models.BooleanField(default=False)),
        migrations.AddField("problem", "builds_on", models.JSONField(default=list, editable=False)),
        migrations.AddField(
            "problem", "difficulty", models.CharField(blank=True, editable=False, max_length=10)
        ),
        migrations.AddField("problem", "edited", models.JSONField(default=list, editable=False)),
        migrations.AddField("problem", "hints", models.JSONField(default=list, editable=False)),
        migrations.AddField("problem", "max_score", models.FloatField(default=100, editable=False)),
        migrations.AddField("round", "description", models.TextField(blank=True)),
        migrations.AddField("round", "due", models.DateTimeField(blank=True, null=True)),
        migrations.AddField(
            "round",
            "editorials",
            models.CharField(
                choices=[
                    ("ended", "Once it has closed for everyone"),
                    ("solved", "To those who solved the problem"),
                    ("always", "Always"),
                    ("never", "Never"),
                ],
                default="ended",
                max_length=10,
            ),
        ),
        migrations.AddField("round", "exclusive", models.BooleanField(default=False)),
        migrations.AddField("round", "frozen_at", models.DateTimeField(editable=False, null=True)),
        migrations.AddField(
            "round",
            "kind",
            models.CharField(
                choices=[
                    ("practice", "Practice"),
                    ("homework", "Homework"),
                    ("exam", "Exam"),
                    ("contest", "Contest"),
                ],
                default="contest",
                max_length=10,
            ),
            False,
        ),
        migrations.AddField(
            "round",
            "late_penalty",
            models.PositiveIntegerField(default=0, validators=[MaxValueValidator(100)]),
        ),
        migrations.AddField("round", "scoreboard", models.BooleanField(default=False)),
        migrations.AddField("round", "sections", models.JSONField(blank=True, default=list)),
        migrations.AddField("round", "shortcuts", models.BooleanField(default=False)),
        migrations.AddField("round", "slug", models.CharField(max_length=60, default="")),
        migrations.AddField(
            "round",
            "unranked",
            models.ManyToManyField(blank=True, related_name="+", to="server.user"),
        ),
        migrations.AddField("round", "version", models.PositiveIntegerField(default=0)),
        migrations.AddField("submission", "archive", models.BinaryField(null=True)),
        migrations.AddField("submission", "checks_input", models.BooleanField(default=False)),
        migrations.AddField("submission", "counts", models.BooleanField(default=True)),
        migrations.AddField(
            "submission", "diagnosis", models.CharField(blank=True, max_length=200)
        ),
        migrations.AddField("submission", "locating", models.BooleanField(default=False)),
        migrations.AddField("submission", "max_score", models.FloatField(default=100)),
        migrations.AddField("submission", "retry_at", models.FloatField(null=True)),
        migrations.AddField(
            "user",
            "role",
            models.CharField(
                choices=[
                    ("student", "Student or contestant"),
                    ("assistant", "Teaching assistant"),
                    ("organiser", "Organiser"),
                ],
                default="student",
                help_text="An assistant reads, rejudges, extends and overrides. An organiser does "
                "everything. Neither is ranked, except in rounds that they finished as a "
                "student.",
                max_length=10,
            ),
        ),
        migrations.AddField("user", "section", models.CharField(blank=True, max_length=200)),
        migrations.AddField(
            "user",
            "student_id",
            models.CharField(blank=True, max_length=80, verbose_name="student ID"),
        ),
        migrations.AlterField("round", "end", models.DateTimeField(blank=True, null=True)),
        migrations.AlterField(
            "round",
            "feedback",
            models.CharField(
                choices=[
                    ("verdict", "The verdict and the score"),
                    ("tests", "Also which tests passed"),
                    ("diagnosis", "Also the diagnosis, and hints"),
                    ("line", "Also the faulty line"),
                ],
                default="verdict",
                max_length=10,
            ),
        ),
        migrations.AlterField("round", "freeze_minutes", models.PositiveIntegerField(default=0)),
        migrations.AlterField("round", "start", models.DateTimeField(blank=True, null=True)),
        migrations.AlterField("round", "unfrozen", models.BooleanField(default=False)),
        migrations.AlterField("round", "visible", models.BooleanField(default=True)),
        migrations.AlterField("submission", "score", models.FloatField(default=0)),
        migrations.AlterField(
            "user",
            "is_active",
            models.BooleanField(
                default=True,
                help_text="Untick to shut the user out, and off the scoreboards of "
                "unfinished rounds.",
                verbose_name="active",
            ),
        ),
        migrations.AlterField(
            "user",
            "username",
            models.CharField(
                max_length=80,
                unique=True,
                validators=[
                    RegexValidator("^[\\w.@+'-]+\\Z", "Use only letters, digits and @ . + - _ '")
                ],
            ),
        ),
        migrations.RunPython(mark_edits),
        migrations.RunPython(make_rounds),
        migrations.RemoveField("round", "problems"),
        migrations.RemoveField("site", "editorials"),
        migrations.RemoveField("site", "feedback"),
        migrations.RemoveField("user", "is_staff"),
        migrations.AlterField(
            "round", "slug", models.SlugField(max_length=60, unique=True, verbose_name="address")
        ),
        migrations.AlterField(
            "submission",
            "round",
            models.ForeignKey(db_index=False, on_delete=models.PROTECT, to="server.round"),
        ),
        migrations.AddIndex(
            "submission",
            models.Index(
                condition=models.Q(("pending", True)),
                fields=["rejudges", "id"],
                name="waiting",
            ),
        ),
        migrations.AddIndex(
            "submission",
            models.Index(condition=models.Q(("locating", True)), fields=["id"], name="to_locate"),
        ),
        migrations.AddIndex(
            "submission",
            models.Index(
                condition=models.Q(("retry_at__isnull", False)),
                fields=["retry_at"],
                name="to_retry",
            ),
        ),
        migrations.AddIndex(
            "submission",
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
        ),
        migrations.AddConstraint(
            "round",
            models.CheckConstraint(
                condition=models.Q(("end__gt", models.F("start"))),
                name="round_ends_after_start",
                violation_error_message="The end must come after the start.",
            ),
        ),
        migrations.AddIndex(
            "draft", models.Index(fields=["user", "problem"], name="drafts_by_user")
        ),
        migrations.AddConstraint(
            "extension",
            models.UniqueConstraint(models.F("round"), models.F("user"), name="one_extension"),
        ),
        migrations.AddConstraint(
            "override",
            models.UniqueConstraint(
                models.F("round"), models.F("user"), models.F("problem"), name="one_override"
            ),
        ),
        migrations.AddConstraint(
            "roundproblem",
            models.UniqueConstraint(models.F("round"), models.F("problem"), name="listed_once"),
        ),
    ]
