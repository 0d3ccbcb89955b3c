"""judge next"""

import json

import click

from mljudge.packages import catalog, progress
from mljudge_tools.cli import options
from mljudge_tools.cli.list import as_row, in_topic, topic_option
from mljudge_tools.course import suggestions

SHOWN = 4


@click.command("next")
@topic_option
@options.json_option
def command(topic: str | None, as_json: bool) -> None:
    """Suggest a problem that builds on what you have solved."""
    packages, solved = catalog.packages(), progress.recorded(progress.SOLVED)
    among = in_topic(packages, topic)
    found = suggestions(packages, solved, among)[:SHOWN]
    if as_json:
        click.echo(json.dumps([as_row(package, solved) for package in found]))
        return
    if not found:
        click.echo(f"You have solved all {len(among)}.")
        return
    slug, problem = found[0].slug, found[0].problem
    lines = [
        f"{click.style(slug, bold=True)}: {problem.title} ({problem.topic}, {problem.difficulty})"
    ]
    if found[0] not in among:
        lines.append("The problems of that topic build on it.")
    elif problem.builds_on:
        lines.append(f"It builds on {', '.join(problem.builds_on)}.")
    lines += ["", f"  judge show {slug}", f"  judge start {slug} --out {slug.replace('-', '_')}.py"]
    if found[1:]:
        lines += ["", f"You are also ready for {', '.join(other.slug for other in found[1:])}."]
    click.echo("\n".join(lines))
