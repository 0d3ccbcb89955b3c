"""Accept a submission: check it, store it and queue it."""

import math
import time

from django.db import transaction

from mljudge_tools.server.judging import bell
from mljudge_tools.server.models import Problem, Round, Submission, User
from mljudge_tools.server.refusal import Refusal
from mljudge_tools.server.rounds.access import Access
from mljudge_tools.server.rounds.hand_ins import HandIn, checked_text

TRIALS_KEPT_SECONDS = 3600


def submit(
    access: Access,
    round: Round,
    problem: Problem,
    hand_in: HandIn,
    kind: str = Submission.Kind.GRADED,
    input: str = "",
) -> Submission:
    """The stored submission."""
    assert access.user is not None
    arrived = time.time()  # Taken first, so that whatever is let in before the end counts.
    access.check_open(round, problem)
    if kind not in Submission.Kind.values:
        raise Refusal(f"The kind must be one of {', '.join(Submission.Kind.values)}.")
    if kind == Submission.Kind.SAMPLES and not problem.sample_input:
        raise Refusal("This problem has no samples.")
    submission = Submission(
        user=access.user,
        problem=problem,
        round=round,
        kind=kind,
        counts=kind == Submission.Kind.GRADED and not access.staff,
        checks_input=access.may_ask_reference(round, problem),
        timestamp=arrived,
        **hand_in._asdict(),
        input=checked_text(input, "input") if kind == Submission.Kind.INPUT else "",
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
        submission.save()
    # A worker queues it, which spares this process DBOS's time and memory.
    bell.ends()[0].ring(f"{submission.pk} {submission.user_id}")
    return submission
