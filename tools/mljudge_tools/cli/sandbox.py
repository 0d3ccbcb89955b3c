"""judge sandbox"""

import click

from mljudge_tools import unconfined


@click.command("sandbox")
@click.argument("state", type=click.Choice(["on", "off"], case_sensitive=False), required=False)
def command(state: str | None) -> None:
    """Turn the sandbox off for your later commands, or on again.

    While it is off, a program that you judge can do all that you can. A site always uses it.
    """
    if state:
        unconfined.choose(state == "off")
    if unconfined.is_chosen():
        click.echo("The sandbox is off: judge only code that you trust. To undo: judge sandbox on")
    else:
        click.echo("The sandbox is on.")
