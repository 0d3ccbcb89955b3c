"""The WSGI server."""

import codecs
import ctypes
import gc
import io
import resource
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from django.utils.http import parse_header_parameters
from waitress.server import create_server

from mljudge.errors import UserError
from mljudge.results import MIB
from mljudge_tools.server import config
from mljudge_tools.server.judging import waiting

MAX_UPLOAD_BYTES = 64 * MIB
MAX_HEADER_BYTES = 24 * 1024
# Each of these has a connection to the database. Many more threads may be waiting for verdicts.
DJANGO_THREADS = 6
WANTED_FILES = 8192
_M_ARENA_MAX = -8


def listen(host: str, port: int) -> socket.socket:
    """A bound socket. Port 0 takes any free port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise UserError(f"cannot listen on {host}, port {port}: {error.strerror}") from None


def proxy_address(name: str, listener: socket.socket) -> str:
    """The address with which a proxy's connections arrive."""
    try:
        found = {str(info[4][0]) for info in socket.getaddrinfo(name, None, listener.family)}
    except (OSError, UnicodeError):
        found = set()
    if len(found) != 1:
        kind = "IPv6" if listener.family == socket.AF_INET6 else "IPv4"
        raise UserError(f"--trust-proxy {name}: give the one {kind} address that it connects from")
    return found.pop()


def server(listener: socket.socket, proxy: str | None) -> Callable[[], None]:
    """A function that serves the site until it is interrupted."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = max(soft, min(hard, WANTED_FILES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    # Threads take turns in Python, and glibc's heap for each would only keep more memory unused.
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)
    options: dict[str, Any] = {}
    if proxy:
        options = {"trusted_proxy": proxy, "trusted_proxy_headers": {"x-forwarded-for"}}
    application = _Front()
    reverse("problems")  # Loads every view now, and not while the first visitor waits.
    # A large scoreboard makes many objects and no garbage, and would set off many collections.
    gc.freeze()
    gc.set_threshold(10_000)
    return create_server(
        application,
        sockets=[listener],
        threads=waiting.MAX_WAITING + 2 * DJANGO_THREADS,
        url_scheme="https" if config.current().https else "http",
        max_request_body_size=MAX_UPLOAD_BYTES,
        max_request_header_size=MAX_HEADER_BYTES,
        connection_limit=min(files, WANTED_FILES) // 3,
        channel_timeout=30,
        asyncore_use_poll=True,
        ident="mljudge",
        **options,
    ).run


class _Front:
    """Hands requests to Django's few threads, and does the waiting for those that are held."""

    def __init__(self) -> None:
        self._django = get_wsgi_application()
        self._threads = ThreadPoolExecutor(DJANGO_THREADS)
        self._watcher = waiting.Watcher()

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Any:
        if not _is_readable(environ.get("CONTENT_TYPE", "")):
            start_response("400 Bad Request", [("Content-Type", "application/json")])
            return [b'{"error": "The Content-Type is malformed, or its charset is not UTF-8."}']
        first = dict(environ)
        head, response = self._answer(first)
        if (wait := first.get(waiting.KEY)) and self._watcher.wait(wait):
            response.close()
            head, response = self._answer(environ | {"wsgi.input": io.BytesIO()})
        start_response(*head)
        return response

    def _answer(self, environ: dict[str, Any]) -> tuple[list[Any], Any]:
        head: list[Any] = []
        start: Any = lambda *parts: head.extend(parts)  # noqa: E731
        return head, self._threads.submit(self._django, environ, start).result()


def _is_readable(content_type: str) -> bool:
    """Django fails on a bad one before any middleware can refuse it."""
    try:
        charset = parse_header_parameters(content_type)[1].get("charset", "utf-8")
        return codecs.lookup(charset).name in ("utf-8", "ascii", "iso8859-1")
    except (LookupError, TypeError, ValueError):
        return False
