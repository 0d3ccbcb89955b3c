"""Importing a class list and reissuing passwords. Each shows what it would do, and then does it.

The preview carries all that the second step needs in a signed ticket, so nothing is stored before.
"""

import secrets
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from mljudge.views.text import counted
from mljudge_tools.server.accounts import enrolling, rosters
from mljudge_tools.server.accounts.roles import organisers_only
from mljudge_tools.server.downloads import csv_response
from mljudge_tools.server.models import User
from mljudge_tools.server.refusal import Refusal

TICKET_SECONDS = 24 * 3600


class RosterForm(forms.Form):
    file = forms.FileField(
        label="CSV file",
        help_text="A roster or a gradebook from Canvas, Moodle or Gradescope, or your own list. "
        "That needs a column named username or email, and may have name, student ID, section and "
        "password.",
    )


@organisers_only
def import_users(request: HttpRequest) -> HttpResponse:
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    faults = []
    try:
        if "ticket" in request.POST:
            form, (batch, rows) = RosterForm(), _read_ticket(request, "import")
            return csv_response(
                "accounts", enrolling.enrol([rosters.Entry(*row) for row in rows], batch)
            )
        if form.is_valid():
            upload = form.cleaned_data["file"]
            entries = rosters.read_roster(upload.read(rosters.MAX_FILE_BYTES + 1), upload.name)
            return _import_preview(request, enrolling.plan(entries))
    except ValidationError as error:
        faults = error.messages
    return render(request, "server/people/import.html", {"form": form, "faults": faults})


def _import_preview(request: HttpRequest, steps: list[enrolling.Step]) -> HttpResponse:
    added, changed = sum(step.adds for step in steps), sum(bool(step.changes) for step in steps)
    rows = [
        (step.user.username if step.user else step.entry.username, step.entry, step.status)
        for step in steps
    ]
    context = {
        "title": "Import users",
        "summary": f"{counted(added, 'user')} to add, and {changed} to update.",
        "rows": rows,
        "target": "import-users",
        "ticket": added + changed and _ticket(request, "import", [step.entry for step in steps]),
    }
    return render(request, "server/people/preview.html", context)


def reissue_preview(request: HttpRequest, users: list[User]) -> HttpResponse:
    if len(users) > rosters.MAX_USERS:
        raise Refusal(f"Choose at most {rosters.MAX_USERS} users at a time.")
    context = {
        "title": "Give new passwords",
        "summary": f"The passwords, logins and tokens of {counted(len(users), 'user')} will end.",
        "rows": [(user.username, user, "new password") for user in users],
        "target": "reissue-passwords",
        "ticket": _ticket(request, "reissue", enrolling.password_marks(users)),
    }
    return render(request, "server/people/preview.html", context)


@require_POST
@organisers_only
def reissue_passwords(request: HttpRequest) -> HttpResponse:
    batch, marks = _read_ticket(request, "reissue")
    return csv_response("accounts", enrolling.reissue(marks, batch))


def _ticket(request: HttpRequest, purpose: str, contents: object) -> str:
    salt = f"{purpose} {request.user.pk}"
    return signing.dumps([secrets.token_hex(16), contents], salt=salt, compress=True)


def _read_ticket(request: HttpRequest, purpose: str) -> Any:
    salt = f"{purpose} {request.user.pk}"
    try:
        return signing.loads(request.POST.get("ticket", ""), salt=salt, max_age=TICKET_SECONDS)
    except signing.BadSignature:
        raise Refusal(
            "This preview is out of date, and nothing was changed. Start again."
        ) from None
