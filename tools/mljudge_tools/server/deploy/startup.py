"""Make a site ready, or check that this machine can work for one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection, transaction

from mljudge import __version__
from mljudge.errors import UserError
from mljudge.languages import LANGUAGES, is_installed
from mljudge.runner.forkserver import linux
from mljudge_tools.server import config
from mljudge_tools.server.models import Attempt, Site, User

ADMIN = "admin"


@contextmanager
def _clear_errors() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        settings = config.current()
        where = "the database" if settings.database else settings.data
        raise UserError(f"{where}: {str(error).splitlines()[0]}") from None


def installed_languages() -> list[str]:
    return [name for name, language in LANGUAGES.items() if is_installed(language)]


def prepared_site() -> Site:
    """Prepare the site in a child process, so that this one is left without all that it loads."""
    parent = os.getpid()
    if not (child := os.fork()):
        try:
            linux.die_with_parent(parent)
            prepare_site()
            connection.close()
            os._exit(0)
        finally:
            os._exit(1)
    if os.waitpid(child, 0)[1]:
        prepare_site()  # It meets the same error here, where it can be reported.
    with _clear_errors():
        return Site.objects.get()


def prepare_site() -> None:
    """Create or upgrade the tables, the queue, the settings and the bundled problems."""
    from mljudge_tools.server.judging import queueing
    from mljudge_tools.server.problems import storing

    with _clear_errors():
        call_command("migrate", verbosity=0, skip_checks=True)
        queueing.create()
        installed = installed_languages()
        with transaction.atomic():
            site, new = Site.objects.get_or_create(pk=1, defaults={"languages": installed})
            site.languages = [name for name in site.languages if name in installed] or installed
            site.version = __version__
            site.save()
            # Problems that an upgrade brings wait for an organiser to open them.
            storing.add_bundled(in_practice=new)
            storing.add_aids()


def ensure_admin(password: str | None, reset: bool) -> str | None:
    """Make an organiser if there is none, or on `reset`. Returns the password, if set now."""
    if not reset and User.objects.filter(role=User.Role.ORGANISER).exists():
        return None
    password = password or secrets.token_urlsafe(12)
    admin = User.objects.filter(username__iexact=ADMIN).first() or User(username=ADMIN)
    admin.role, admin.is_active = User.Role.ORGANISER, True
    admin.set_password(password)
    admin.save()
    Attempt.objects.all().delete()
    return password


def close_site() -> None:
    """Fold SQLite's log into its file, so that a copy of that one file is complete."""
    if connection.vendor == "sqlite":
        with _clear_errors(), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def check_worker() -> None:
    """Raise UserError unless this machine would judge as the site's own workers do."""
    with _clear_errors():
        ready = Site._meta.db_table in connection.introspection.table_names()
        site = Site.objects.values_list("version", "languages").first() if ready else None
    connection.close()
    if site is None:
        raise UserError("there is no site in this database; run `judge serve` on it first")
    version, languages = site
    if version != __version__:
        raise UserError(f"the site runs mljudge {version}, but this is {__version__}")
    for name in languages:
        if not is_installed(language := LANGUAGES[name]):
            raise UserError(
                f"the site takes {language.title}: install {language.install}, "
                "or turn the language off in the site's settings"
            )
