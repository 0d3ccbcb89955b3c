"""judge list"""

import json
from itertools import groupby

import click

from mljudge.errors import UserError
from mljudge.packages import catalog, progress
from mljudge.packages.native.package import Package
from mljudge_tools.cli import options
from mljudge_tools.course import by_topic

topic_option = click.option("-t", "--topic", metavar="TOPIC", help="Only this topic's problems.")


@click.command("list")
@topic_option
@options.json_option
def command(topic: str | None, as_json: bool) -> None:
    """List the problems by topic, with their difficulty and what you have solved."""
    packages, solved = in_topic(catalog.packages(), topic), progress.recorded(progress.SOLVED)
    if as_json:
        click.echo(json.dumps([as_row(package, solved) for package in packages]))
        return
    width = max(len(package.slug) for package in packages)
    lines = []
    for name, group in groupby(by_topic(packages), key=lambda package: package.problem.topic):
        lines.append(click.style(name, bold=True))
        for package in group:
            problem = package.problem
            mark = click.style("  solved", fg="green") * (package.slug in solved)
            lines.append(
                f"  {package.slug:{width}}  {problem.difficulty or '':6}  {problem.title}{mark}"
            )
    done = sum(package.slug in solved for package in packages)
    click.echo(
        "\n".join(lines) + f"\n\n{done} of {len(packages)} solved. `judge next` suggests one."
    )


def in_topic(packages: list[Package], topic: str | None) -> list[Package]:
    """The problems of a topic, in any letter case, or all of them."""
    found = [
        p for p in packages if topic is None or p.problem.topic.lower() == topic.strip().lower()
    ]
    if not found:
        topics = ", ".join(dict.fromkeys(package.problem.topic for package in packages))
        raise UserError(f"there is no topic '{topic}'; choose from {topics}")
    return found


def as_row(package: Package, solved: list[str]) -> dict[str, object]:
    """A problem as `--json` gives it."""
    problem = package.problem
    return {
        "slug": package.slug,
        "title": problem.title,
        "topic": problem.topic,
        "difficulty": problem.difficulty,
        "builds_on": list(problem.builds_on),
        "solved": package.slug in solved,
    }
