"""judge submit"""

import click

from mljudge.files import read_text
from mljudge.packages import catalog
from mljudge.results import Verdict
from mljudge.submissions.files import is_folder, is_notebook, read_submission, zipped
from mljudge.views.json_report import report_from_json
from mljudge.views.terminal import location_text, verdict_text
from mljudge.views.text import printable
from mljudge_tools.cli import options
from mljudge_tools.cli.progress import ProgressLine


@click.command("submit")
@click.argument("file", type=click.Path(readable=False))
@click.option(
    "-p",
    "--problem",
    default=catalog.DEFAULT_PROBLEM,
    show_default=True,
    metavar="SLUG",
    shell_complete=options.complete_problem,
    help="The problem's name in its page's address.",
)
@click.option(
    "--round", metavar="SLUG", help="The homework or contest, if several have the problem."
)
@options.language_option
@click.option(
    "--server",
    envvar="MLJUDGE_SERVER",
    show_envvar=True,
    default="http://127.0.0.1:8000",
    show_default=True,
    metavar="URL",
    help="The site's address.",
)
@click.option(
    "--token",
    envvar="MLJUDGE_TOKEN",
    show_envvar=True,
    metavar="TOKEN",
    help="Your token, from the site's account page.",
)
@click.option("--samples", is_flag=True, help="Only try the samples; this does not count.")
@options.json_option
@click.pass_context
def command(
    ctx: click.Context,
    file: str,
    problem: str,
    round: str | None,
    language: str | None,
    server: str,
    token: str | None,
    samples: bool,
    as_json: bool,
) -> None:
    """Submit to a site, and wait for the verdict."""
    import json
    from base64 import b64encode

    from mljudge_tools.client import Client

    source = read_submission(file, language)
    options.refuse_other_problem(source)
    if not token:
        raise click.UsageError("set MLJUDGE_TOKEN to the token from the site's account page")
    client = Client(server, token)
    if is_folder(source) or is_notebook(source.name):
        code = {"archive": b64encode(zipped(source)).decode(), "filename": "submission.zip"}
    else:
        code = {"source": read_text(file), "filename": source.name}
    result = client.submit(
        problem=problem,
        **code,
        **({"round": round} if round else {}),
        language=source.language.name,
        kind="samples" if samples else "graded",
    )
    click.echo(f"Submitted: {client.server}/submissions/{int(result['id'])}/", err=True)
    with ProgressLine() as line:
        result = client.wait(result, lambda status: line.show(printable(status).capitalize()))
    verdict = Verdict(result["verdict"])
    if as_json:
        click.echo(json.dumps(client.with_location(result)))
    else:
        text = printable(result["text"])
        click.echo(verdict_text(verdict).join(text.rsplit(f"{verdict} {verdict.meaning}", 1)))
        if result.get("locating") and (later := client.with_location(result)).get("location"):
            click.echo("\n" + location_text(report_from_json(later)))
    ctx.exit(options.exit_status(verdict))
