"""judge worker"""

import signal
import tempfile
from contextlib import suppress

import click

from mljudge.views.text import counted
from mljudge_tools.cli import hosting


@click.command("worker")
@hosting.database_option
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    metavar="N",
    help="How many submissions to judge at once.  [default: one a core, up to 8]",
)
def command(database: str, workers: int | None) -> None:
    """Judge for a site that keeps its data in PostgreSQL."""
    hosting.require_extra()
    from mljudge_tools.server import config, confinement
    from mljudge_tools.server.deploy import supervisor

    if not database:
        raise click.UsageError("give the site's PostgreSQL URL in --database or MLJUDGE_DATABASE")
    confinement.check_sandbox()
    config.activate(config.Config(database=database))
    from mljudge_tools.server.deploy import startup

    startup.check_worker()
    count = workers or supervisor.default_count()
    hosting.stop_on_sigterm()
    with suppress(KeyboardInterrupt), supervisor.workers(count, tempfile.gettempdir()):
        click.echo(f"Judging with {counted(count, 'worker')}  (Ctrl-C stops it)")
        signal.pause()
