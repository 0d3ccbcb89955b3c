"""Limits on attempts, kept in the database so that a restart does not reset them."""

import hashlib
import math
import time
from typing import NamedTuple

from django.db import transaction

from mljudge.views.text import counted
from mljudge_tools.server.models import Attempt
from mljudge_tools.server.refusal import Refusal

WINDOW_SECONDS = 600


class Limit(NamedTuple):
    """At most `attempts` under one key in any ten minutes."""

    key: str
    attempts: int


def attempt(what: str, limits: list[Limit]) -> list[int]:
    """Count an attempt before it is made, or refuse it. Returns what `forgive` takes."""
    now = time.time()
    keys = {hashlib.sha256(ascii(one.key).encode()).hexdigest(): one.attempts for one in limits}
    with transaction.atomic():
        Attempt.objects.filter(expires__lte=now).delete()
        for key, allowed in keys.items():
            latest = Attempt.objects.filter(key=key).order_by("-expires")
            for blocking in latest[allowed - 1 : allowed]:
                seconds = math.ceil(blocking.expires - now)
                wait = counted(math.ceil(seconds / 60), "minute")
                raise Refusal(f"Too many {what}. Try again in {wait}.", 429, seconds)
        return [Attempt.objects.create(key=key, expires=now + WINDOW_SECONDS).pk for key in keys]


def forgive(attempts: list[int]) -> None:
    """Stop counting an attempt that turned out well."""
    Attempt.objects.filter(pk__in=attempts).delete()
