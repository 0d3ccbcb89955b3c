"""judge serve"""

import os
from contextlib import suppress

import click

from mljudge_tools.cli import hosting


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="P")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="Where to listen; 0.0.0.0 lets other machines in.",
)
@click.option(
    "--data",
    default="mljudge-data",
    show_default=True,
    metavar="DIR",
    help="The folder for the secret key and, without --database, all the data.",
)
@hosting.database_option
@click.option(
    "--workers",
    type=click.IntRange(0, 256),
    metavar="N",
    help="How many submissions to judge at once here.  [default: one a core, up to 8]",
)
@click.option("--url", default="", metavar="URL", help="The public address, behind a proxy.")
@click.option(
    "--trust-proxy", metavar="ADDRESS", help="Believe X-Forwarded-For from this address alone."
)
@click.option("--reset-admin", is_flag=True, help="Give the account 'admin' a new password.")
def command(
    port: int,
    host: str,
    data: str,
    database: str,
    workers: int | None,
    url: str,
    trust_proxy: str | None,
    reset_admin: bool,
) -> None:
    """Host a class or a contest."""
    hosting.require_extra()
    from mljudge_tools.server import config, confinement, scratch
    from mljudge_tools.server.deploy import supervisor

    count = supervisor.default_count() if workers is None else workers
    if not (count or database):
        raise click.UsageError("--workers 0 needs --database, which `judge worker` can reach")
    url = url and config.public_url(url)
    confinement.check_sandbox()
    confinement.check_hidden(data)
    folder = config.prepare_folder(data)
    config.activate(config.Config(folder, database, host, url))
    from mljudge_tools.server.accounts import pages as accounts
    from mljudge_tools.server.deploy import startup, web

    listener = web.listen(host, port)
    proxy = trust_proxy and web.proxy_address(trust_proxy, listener)
    site = startup.prepared_site()
    given = os.environ.pop("MLJUDGE_ADMIN_PASSWORD", None)
    if password := startup.ensure_admin(given, reset_admin):
        shown = "from MLJUDGE_ADMIN_PASSWORD" if given else f"{password}  (shown only this once)"
        click.echo(f"Organiser: {startup.ADMIN}\nPassword:  {shown}")
    if code := accounts.join_code(site):
        click.echo(f"Join code: {code}")
    if not (config.is_loopback(host) or url.startswith("https:")):
        click.echo("Passwords will cross the network unencrypted; see docs/hosting.md for TLS.")
    hosting.stop_on_sigterm()
    with (
        suppress(KeyboardInterrupt),
        scratch.private_folder() as temporary,
        supervisor.workers(count, temporary),
    ):
        serve = web.server(listener, proxy)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        click.echo(f"Serving {url + ' at ' if url else ''}{address}  (Ctrl-C stops it)")
        serve()
    startup.close_site()
