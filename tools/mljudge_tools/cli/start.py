"""judge start"""

import click

from mljudge import catalog
from mljudge_tools.cli import options
from mljudge_tools.starters import starter


@click.command("start")
@options.problem_argument
def command(problem: str) -> None:
    """Write a starter file, with input and output done."""
    click.echo(starter(catalog.find(problem).problem), nl=False)
