"""judge show"""

from pathlib import Path

import click

from mljudge.errors import UserError
from mljudge.packages import catalog
from mljudge.packages.loading import open_package
from mljudge.packages.native.package import Package
from mljudge.views.text import printable
from mljudge_tools.cli import options


@click.command("show")
@options.problem_argument
@click.option("--editorial", is_flag=True, help="Add the editorial.")
@click.option("--markdown", is_flag=True, help="Print Markdown with LaTeX mathematics.")
@click.option(
    "--html",
    "page",
    type=click.Path(path_type=Path, dir_okay=False, readable=False),
    metavar="FILE.html",
    help="Write the statement as a web page, with its figures.",
)
@click.option(
    "--program",
    metavar="NAME",
    help="Print a runnable program instead: 'solution', 'plain', or a known mistake's id.",
)
def command(
    problem: str, editorial: bool, markdown: bool, page: Path | None, program: str | None
) -> None:
    """Show a problem's statement."""
    if program is not None:
        click.echo(_program(catalog.find(problem), program), nl=False)
        return
    with open_package(problem) as package:
        statement = package.statement()
    text = statement.markdown(editorial=editorial)
    if page:
        from mljudge.views.html_statement import statement_page
        from mljudge_tools.writing import write_page

        write_page(page, statement_page(statement, editorial))
        click.echo(printable(f"Wrote {page}"))
    elif markdown:
        click.echo(printable(f"# {statement.title}\n\n{text}"), nl=False)
    else:
        from mljudge.views.terminal_statement import statement_text

        click.echo(statement_text(statement.title, text))


def _program(package: Package, name: str) -> str:
    mistakes = {mistake.id: mistake for mistake in package.known_mistakes}
    if name in mistakes:
        return package.wrong_solution(mistakes[name]).code
    if name in package.solution_names():
        return package.solution(name).code
    names = ", ".join([*package.solution_names(), *mistakes])
    raise UserError(f"{package.slug} has no program '{name}'; it has {names}")
