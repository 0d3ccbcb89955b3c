"""The WSGI server."""

import gc
import resource
import socket
from collections.abc import Callable
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from waitress.server import create_server

from mljudge.errors import UserError
from mljudge.results import MIB
from mljudge_tools.server import config

MAX_UPLOAD_BYTES = 64 * MIB
THREADS = 6
WANTED_FILES = 8192


def listen(host: str, port: int) -> socket.socket:
    """A bound socket. Port 0 takes any free port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise UserError(f"cannot listen on {host}, port {port}: {error.strerror}") from None


def server(listener: socket.socket, proxy: str | None) -> Callable[[], None]:
    """A function that serves the site until it is interrupted."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = max(soft, min(hard, WANTED_FILES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    options: dict[str, Any] = {}
    if proxy:
        options = {"trusted_proxy": proxy, "trusted_proxy_headers": {"x-forwarded-for"}}
    application = get_wsgi_application()
    reverse("problems")  # Loads every view now, and not while the first visitor waits.
    gc.freeze()  # Spares a large scoreboard from full collections over all that is loaded.
    return create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        url_scheme="https" if config.current().https else "http",
        max_request_body_size=MAX_UPLOAD_BYTES,
        connection_limit=min(files, WANTED_FILES) // 3,
        channel_timeout=30,
        asyncore_use_poll=True,
        ident="mljudge",
        **options,
    ).run
