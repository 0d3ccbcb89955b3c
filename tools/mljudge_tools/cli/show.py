"""judge show"""

import click

from mljudge.errors import UserError
from mljudge.packages import catalog
from mljudge.packages.native.statement import statement_of
from mljudge.views.text import printable
from mljudge_tools.cli import options


@click.command("show")
@options.problem_argument
@click.option("--editorial", is_flag=True, help="Add the editorial.")
@click.option("--markdown", is_flag=True, help="Print Markdown with LaTeX mathematics.")
@click.option(
    "--program",
    metavar="NAME",
    help="Print a runnable program instead: 'solution', 'plain', or a known mistake's id.",
)
def command(problem: str, editorial: bool, markdown: bool, program: str | None) -> None:
    """Show a problem's statement."""
    package = catalog.find(problem)
    if program is not None:
        mistakes = {mistake.id: mistake for mistake in package.mistakes}
        if program in mistakes:
            click.echo(package.wrong_solution(mistakes[program]).code, nl=False)
        elif program in package.solution_names():
            click.echo(package.solution(program).code, nl=False)
        else:
            names = ", ".join([*package.solution_names(), *mistakes])
            raise UserError(f"{package.slug} has no program '{program}'; it has {names}")
        return
    statement = statement_of(package)
    title, text = printable(statement.title), printable(statement.markdown(editorial=editorial))
    if markdown:
        click.echo(f"# {title}\n\n{text}", nl=False)
    else:
        from mljudge.views.terminal_statement import statement_text

        click.echo(statement_text(title, text))
