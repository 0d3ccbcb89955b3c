"""What the pages of a round share."""

from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from mljudge.views.html_statement import statement_html
from mljudge_tools.server.models import Round
from mljudge_tools.server.rounds.access import access_of
from mljudge_tools.server.rounds.schedule import Schedule, stamp

ROWS_A_PAGE = 50
html_of = lru_cache(maxsize=256)(statement_html)


def page(request: HttpRequest, template: str, round: Round | None, **context: Any) -> HttpResponse:
    """A page that keeps itself up to date, under the round's clock if it belongs to one."""
    access = access_of(request)
    schedule = Schedule(access, round) if round else None
    frame = {
        "page": template.rpartition("/")[2],
        "round": round,
        "schedule": schedule,
        "stamp": stamp(access, schedule),
    }
    return render(request, f"server/{template}.html", {**frame, **context})


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"
