"""What `judge serve` and `judge worker` share."""

import signal
from importlib.util import find_spec

import click

from mljudge.errors import UserError

_EXTRA = ("django", "dbos", "waitress", "whitenoise", "django_ace", "dj_database_url")

database_option = click.option(
    "--database",
    envvar="MLJUDGE_DATABASE",
    show_envvar=True,
    default="",
    metavar="URL",
    help="A PostgreSQL database: postgresql://USER:PASSWORD@HOST/NAME.",
)


def require_extra() -> None:
    """Raise UserError unless the server's libraries are installed."""
    if not all(map(find_spec, _EXTRA)):
        raise UserError('hosting needs more libraries: in the checkout, pip install ".[server]"')


def stop_on_sigterm() -> None:
    """Have a service manager's stop act as Ctrl-C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
