"""judge list"""

import json
from itertools import groupby

import click

from mljudge.packages import catalog
from mljudge_tools.cli import options


@click.command("list")
@options.json_option
def command(as_json: bool) -> None:
    """List the problems by topic, in course order."""
    rows = [
        {"slug": package.slug, "title": package.problem.title, "topic": package.problem.topic}
        for package in catalog.packages()
    ]
    if as_json:
        click.echo(json.dumps(rows))
        return
    topics = list(dict.fromkeys(row["topic"] for row in rows))
    rows.sort(key=lambda row: topics.index(row["topic"]))
    width = max(len(row["slug"]) for row in rows)
    for topic, group in groupby(rows, key=lambda row: row["topic"]):
        click.secho(topic, bold=True)
        for row in group:
            click.echo(f"  {row['slug']:{width}}  {row['title']}")
