"""judge doctor"""

import click

from mljudge.views.text import printable


@click.command("doctor")
@click.pass_context
def command(ctx: click.Context) -> None:
    """Test this machine's sandbox and languages, and say what to install."""
    from mljudge_tools.doctor import FAILED, MISSING, OK, examine

    colours = {OK: "green", MISSING: "yellow", FAILED: "red"}
    section, failed = "", False
    for finding in examine():
        if finding.section != section:
            section = finding.section
            click.secho(section, bold=True)
        status = click.style(finding.status, fg=colours[finding.status])
        detail = "\n    ".join(map(printable, finding.detail.splitlines()))
        padding = " " * (9 - len(finding.status))
        click.echo(f"  {finding.name:22}{status}{padding}{detail}".rstrip())
        failed |= finding.status == FAILED
    ctx.exit(int(failed))
