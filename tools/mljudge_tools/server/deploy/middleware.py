"""What every request passes through, and how a refusal is shown."""

import logging
from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from mljudge.files import MAX_FILE_BYTES
from mljudge_tools.server.models import Site
from mljudge_tools.server.refusal import Refusal
from mljudge_tools.server.rounds.hand_ins import MAX_SOURCE_BYTES

MAX_REQUEST_BYTES = 2 << 20
# The editor writes its own style sheets and icons into the page.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

log = logging.getLogger(__name__)


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """A refusal as JSON for programs, or as a page. It needs no database."""
    response: HttpResponse
    if request.path.startswith("/api/") or request.headers.get("Accept") == "application/json":
        response = JsonResponse({"error": str(refusal)}, status=refusal.status)
    else:
        page = render_to_string("server/error.html", {"refusal": refusal})
        response = HttpResponse(page, status=refusal.status)
    if refusal.retry_seconds:
        response["Retry-After"] = refusal.retry_seconds
    return response


class Guard:
    """Refuses wrong hosts and huge requests, and sets the headers that protect a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            self._admit(request)
        except (Refusal, OperationalError, InterfaceError) as error:
            response = self.process_exception(request, error)
            assert response is not None
        else:
            response = self.get_response(request)
        response.setdefault("Content-Security-Policy", _POLICY)
        add_never_cache_headers(response)
        return response

    def _admit(self, request: HttpRequest) -> None:
        try:
            request.get_host()
        except DisallowedHost:
            raise Refusal("The site is not set up for this address: start it with --url.") from None
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise Refusal("The address holds a null character.")
        if not request.path.startswith("/api/"):
            timezone.activate(Site.objects.get().time_zone)
        if request.path.startswith("/admin/"):
            return
        # A notebook is large until its outputs are dropped.
        upload = request.content_type == "multipart/form-data"
        if (
            int(request.META.get("CONTENT_LENGTH") or 0)
            > MAX_REQUEST_BYTES + MAX_FILE_BYTES * upload
        ):
            limit = MAX_SOURCE_BYTES // 1024
            raise Refusal(f"The request is too large: a source may be at most {limit} KiB.", 413)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            log.warning("The database does not answer: %s", error)
            error = Refusal("The database does not answer. Try again in a moment.", 503, 2)
        return refusal_response(request, error) if isinstance(error, Refusal) else None


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(request, Refusal("You may not do that.", 403))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(request, Refusal("There is nothing here that you may see.", 404))


def server_error(request: HttpRequest) -> HttpResponse:
    return refusal_response(request, Refusal("The server failed; its log says why.", 500))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "The form is out of date, or cookies are off. Reload the page and try again."
    return refusal_response(request, Refusal(message, 403))
