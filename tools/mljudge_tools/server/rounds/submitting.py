"""Accept a submission: check it and store it, which also queues it."""

import math
import os
import time

from django.db import transaction

from mljudge.errors import UserError
from mljudge.languages import LANGUAGES, Language, language_for
from mljudge_tools.server.judging import jobs
from mljudge_tools.server.models import Problem, Round, Submission, User
from mljudge_tools.server.refusal import Refusal
from mljudge_tools.server.rounds.access import Access

MAX_SOURCE_BYTES = 256 * 1024
MAX_INPUT_BYTES = 256 * 1024
TRIALS_KEPT_SECONDS = 3600


def submit(
    access: Access,
    round: Round,
    problem: Problem,
    source: str,
    language: str | None = None,
    filename: str = "",
    kind: str = Submission.Kind.GRADED,
    input: str = "",
) -> Submission:
    """The stored submission. Without a `language`, the file's extension names it."""
    assert access.user is not None
    arrived = time.time()  # Taken first, so that whatever is let in before the end counts.
    access.check_open(round, problem)
    if kind not in Submission.Kind.values:
        raise Refusal(f"The kind must be one of {', '.join(Submission.Kind.values)}.")
    if kind == Submission.Kind.SAMPLES and not problem.sample_input:
        raise Refusal("This problem has no samples.")
    chosen = _language(access, language, filename)
    source = _text(source, "source", MAX_SOURCE_BYTES)
    if not source.strip():
        raise Refusal("The source is empty.")
    extension = os.path.splitext(filename)[1].lower()
    if extension not in chosen.extensions:
        extension = chosen.extensions[0]
    submission = Submission(
        user=access.user,
        problem=problem,
        round=round,
        kind=kind,
        counts=kind == Submission.Kind.GRADED and not access.staff,
        checks_input=access.may_ask_reference(round, problem),
        timestamp=arrived,
        language=chosen.name,
        filename="submission" + extension,
        source=source,
        input=_text(input, "input", MAX_INPUT_BYTES) if kind == Submission.Kind.INPUT else "",
    )
    own = Submission.objects.filter(user=access.user)
    with transaction.atomic():
        # The lock makes one user's requests pass the limit one at a time.
        User.objects.select_for_update().get(pk=access.user.pk)
        now = time.time()
        limit = access.site.submissions_per_minute
        recent = own.filter(timestamp__gt=now - 60).order_by("timestamp")
        times = list(recent.values_list("timestamp", flat=True))
        if len(times) >= limit:
            wait = math.ceil(times[-limit] + 60 - now)
            raise Refusal(f"The limit is {limit} a minute. Try again in {wait} s.", 429, wait)
        if kind != Submission.Kind.GRADED:
            old = own.filter(timestamp__lt=now - TRIALS_KEPT_SECONDS, pending=False)
            old.exclude(kind=Submission.Kind.GRADED).delete()
        submission.turn = jobs.turn(access.user)
        submission.save()
        jobs.wake()
    return submission


def _language(access: Access, name: str | None, filename: str) -> Language:
    try:
        language = language_for(filename, name or None)
    except UserError:
        language = None
    if language is None or language.name not in access.site.languages:
        taken = [LANGUAGES[key] for key in access.site.languages]
        names = ", ".join(f"{one.title} ({one.extensions[0]})" for one in taken)
        raise Refusal(f"The language must be one of {names}.")
    return language


def _text(text: str, what: str, limit: int) -> str:
    """Text as it is stored. A lone surrogate stands for a byte that was not UTF-8."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    if len(text.encode(errors="replace")) > limit:
        raise Refusal(f"The {what} is larger than the limit of {limit // 1024} KiB.", 413)
    if "\0" in text or text.encode(errors="replace").decode() != text:
        raise Refusal(f"The {what} is not UTF-8 text; save it as UTF-8.")
    return text
