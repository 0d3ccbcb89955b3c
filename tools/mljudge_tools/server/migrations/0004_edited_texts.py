"""Mark the texts that were typed on the site, which only the admin's log has recorded so far."""

import json
from typing import Any

from django.db import migrations

TEXTS = {"title", "topic", "statement", "editorial"}


def mark_edits(apps: Any, editor: Any) -> None:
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
    dependencies = [("server", "0003_rounds"), ("admin", "0003_logentry_add_action_flag_choices")]
    operations = [migrations.RunPython(mark_edits, migrations.RunPython.noop)]
