"""judge new"""

import os
import shlex
from pathlib import Path

import click

from mljudge.views.text import printable
from mljudge_tools.authoring.scaffold import new_problem


@click.command("new")
@click.argument("slug", type=click.Path(path_type=Path))
def command(slug: Path) -> None:
    """Make a small working problem to change into your own.

    SLUG may have a folder in front, as in course/rmsnorm.
    """
    package = new_problem(slug)
    folder = os.path.relpath(package.folder)
    reference = os.path.relpath(package.reference_folder)
    name = shlex.quote(folder if os.sep in folder else os.path.join(".", folder))
    click.echo(
        printable(
            f"Made a working problem that centres a matrix's rows. Change these files:\n"
            f"  {folder}/problem.py      inputs, bounds, outputs and test cases\n"
            f"  {folder}/statement.md    the task, the sample's explanation and the editorial\n"
            f"  {reference}/solution.py, plain.py and mistakes.py\n"
            f"Then: judge gen {name} && judge validate {name}"
        )
    )
