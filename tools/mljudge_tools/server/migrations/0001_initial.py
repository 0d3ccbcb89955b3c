# ruff: noqa: E501
import time
import uuid

import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models

import mljudge_tools.server.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("expires", models.FloatField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Problem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=80, unique=True)),
                ("title", models.CharField(max_length=200)),
                ("topic", models.CharField(max_length=80)),
                (
                    "order",
                    models.IntegerField(
                        default=1000, help_text="Problems are listed in this order."
                    ),
                ),
                (
                    "in_practice",
                    models.BooleanField(
                        default=False,
                        help_text="Its statement is then public.",
                        verbose_name="open for practice",
                    ),
                ),
                (
                    "statement",
                    models.TextField(
                        blank=True, help_text="Markdown, with LaTeX between dollar signs."
                    ),
                ),
                ("editorial", models.TextField(blank=True)),
                ("origin", models.CharField(blank=True, editable=False, max_length=1000)),
                ("cpu_seconds", models.FloatField(editable=False)),
                ("memory_mib", models.IntegerField(editable=False)),
                ("starters", models.JSONField(default=dict, editable=False)),
                ("sample_input", models.TextField(blank=True, editable=False)),
                ("has_pdf", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "ordering": ["order", "slug"],
            },
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(default="mljudge", max_length=60)),
                (
                    "registration",
                    models.CharField(
                        choices=[
                            (
                                "code",
                                "With the join code (not asked while only this machine can reach the site)",
                            ),
                            ("open", "Open to anyone"),
                            ("closed", "Closed: organisers add the users"),
                        ],
                        default="code",
                        max_length=10,
                    ),
                ),
                (
                    "join_code",
                    models.CharField(
                        default=mljudge_tools.server.models.new_join_code, max_length=40
                    ),
                ),
                (
                    "feedback",
                    models.CharField(
                        choices=[
                            ("verdict", "The verdict and the score"),
                            ("tests", "Also which tests passed"),
                            ("diagnosis", "Also the diagnosis"),
                        ],
                        default="diagnosis",
                        max_length=10,
                        verbose_name="feedback in practice",
                    ),
                ),
                (
                    "editorials",
                    models.CharField(
                        choices=[
                            ("solved", "To those who solved the problem"),
                            ("always", "To everyone"),
                            ("never", "To nobody"),
                        ],
                        default="solved",
                        max_length=10,
                        verbose_name="editorials in practice",
                    ),
                ),
                ("languages", models.JSONField(default=list)),
                (
                    "submissions_per_minute",
                    models.PositiveIntegerField(
                        default=20,
                        help_text="For each user, trial runs included.",
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default="UTC",
                        help_text="The zone in which times are entered and shown, such as Europe/Paris.",
                        max_length=60,
                        validators=[mljudge_tools.server.models.validate_time_zone],
                    ),
                ),
                (
                    "seed",
                    models.CharField(
                        default=mljudge_tools.server.models.new_seed, editable=False, max_length=64
                    ),
                ),
                ("version", models.CharField(editable=False, max_length=40)),
            ],
            options={
                "verbose_name": "settings",
                "verbose_name_plural": "settings",
            },
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("seen", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=80,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100)),
                ("email", models.EmailField(blank=True, max_length=254)),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Sees and changes everything, and is not ranked.",
                        verbose_name="organiser",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Untick to shut the user out and off the scoreboard.",
                        verbose_name="active",
                    ),
                ),
                (
                    "token_digest",
                    models.CharField(blank=True, db_index=True, editable=False, max_length=64),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Upper("username"),
                        name="one_username_in_any_case",
                        violation_error_message="That username is taken.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Bundle",
            fields=[
                (
                    "problem",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="server.problem",
                    ),
                ),
                ("revision", models.UUIDField(default=uuid.uuid4)),
                ("entry", models.CharField(max_length=300)),
                ("files", models.BinaryField()),
                ("tests", models.BinaryField(null=True)),
                ("pdf", models.BinaryField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                (
                    "active",
                    models.BooleanField(
                        default=True,
                        help_text="While ticked, the site shows this contest alone. Untick to return to practice.",
                    ),
                ),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField()),
                (
                    "scoring",
                    models.CharField(
                        choices=[
                            ("points", "Points: the best score on each problem"),
                            ("icpc", "ICPC: problems solved, then penalty time"),
                        ],
                        default="points",
                        max_length=10,
                    ),
                ),
                (
                    "feedback",
                    models.CharField(
                        choices=[
                            ("verdict", "The verdict and the score"),
                            ("tests", "Also which tests passed"),
                            ("diagnosis", "Also the diagnosis"),
                        ],
                        default="verdict",
                        max_length=10,
                    ),
                ),
                (
                    "freeze_minutes",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The scoreboard hides results from this long before the end.",
                    ),
                ),
                (
                    "unfrozen",
                    models.BooleanField(
                        default=False, help_text="Tick to reveal the frozen results."
                    ),
                ),
                (
                    "problems",
                    models.ManyToManyField(
                        help_text="They are lettered in the list's order.", to="server.problem"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("graded", "Graded"), ("samples", "Samples"), ("input", "Input")],
                        default="graded",
                        max_length=10,
                    ),
                ),
                ("timestamp", models.FloatField(default=time.time)),
                ("language", models.CharField(max_length=20)),
                ("filename", models.CharField(max_length=100)),
                ("pending", models.BooleanField(default=True)),
                ("round", models.PositiveIntegerField(default=0)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("verdict", models.CharField(blank=True, max_length=3)),
                ("score", models.IntegerField(default=0)),
                ("source", models.TextField()),
                ("input", models.TextField(blank=True)),
                ("report", models.BinaryField(null=True)),
                (
                    "contest",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="server.contest",
                    ),
                ),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="server.problem"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddConstraint(
            model_name="contest",
            constraint=models.CheckConstraint(
                condition=models.Q(("end__gt", models.F("start"))),
                name="contest_ends_after_start",
                violation_error_message="The end must come after the start.",
            ),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(fields=["user", "timestamp"], name="by_user"),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(fields=["user", "problem", "id"], name="by_user_and_problem"),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                condition=models.Q(("pending", True)), fields=["round", "id"], name="waiting"
            ),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                fields=["contest", "kind", "timestamp", "user", "problem", "verdict", "score"],
                name="for_scoreboard",
            ),
        ),
    ]
