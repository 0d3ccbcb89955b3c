"""judge start"""

import shlex
from pathlib import Path

import click

from mljudge.languages import language_for
from mljudge.languages.starters import starter
from mljudge.packages import catalog
from mljudge.views.text import printable
from mljudge_tools.cli import options
from mljudge_tools.writing import write_file


@click.command("start")
@options.problem_argument
@options.language_option
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Write it to FILE, in the language of its extension.",
)
@options.force_option
def command(problem: str, language: str | None, out: Path | None, force: bool) -> None:
    """Print a starter program, with input and output done."""
    package, chosen = catalog.find(problem), language_for(str(out or "_.py"), language)
    comment = f"{chosen.comment} {options.STARTER_MARK}{printable(package.slug)}"
    code = f"{comment}\n{starter(package.problem, chosen.name)}"
    if out is None:
        click.echo(code, nl=False)
        return
    write_file(out, code.encode(), force)
    run = shlex.join(["judge", "run", str(out), "-p", problem])
    click.echo(printable(f"Wrote {out}. Fill in solve, then: {run}"))
