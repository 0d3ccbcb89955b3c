"""judge hint"""

import click

from mljudge.errors import UserError
from mljudge.packages import catalog, progress
from mljudge.packages.native.statement import statement_of
from mljudge.views.terminal_statement import statement_text
from mljudge_tools.cli import options


@click.command("hint")
@options.problem_argument
@click.option("--all", "everything", is_flag=True, help="Give every hint at once.")
def command(problem: str, everything: bool) -> None:
    """Give a problem's next hint, after those that you have seen."""
    package = catalog.find(problem)
    statement = statement_of(package)
    hints, key = statement.hints, package.slug if catalog.is_bundled(package) else package.folder
    if not hints:
        raise UserError(f"{package.slug} has no hints")
    seen = progress.recorded(progress.HINT).count(key)
    count = len(hints) if everything else min(seen + 1, len(hints))
    kept = all(progress.record(progress.HINT, key) for _ in range(seen, count))
    parts = [f"**Hint {at} of {len(hints)}.** {hint}" for at, hint in enumerate(hints[:count], 1)]
    click.echo(statement_text(statement.title, "\n\n".join(parts)))
    if count < len(hints):
        more = "Ask again for the next." if kept else "Progress cannot be saved here; add --all."
    else:
        more = "That was the last. `judge show --editorial` tells all."
    click.echo(f"\n{more}")
