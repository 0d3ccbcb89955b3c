"""judge start"""

import json
import os
import shlex
import textwrap
from pathlib import Path

import click

from mljudge.errors import UserError
from mljudge.languages import language_for
from mljudge.languages.starters import starter
from mljudge.packages import catalog
from mljudge.packages.catalog import is_homework
from mljudge.packages.homework import load_homework
from mljudge.packages.native.package import Package
from mljudge.submissions.choosing import SOLVE, function_name
from mljudge.submissions.files import is_notebook
from mljudge.submissions.starters import STYLES, definition, notebook
from mljudge.views.text import printable
from mljudge_tools.cli import options


@click.command("start")
@options.problem_argument
@click.option("--numpy", "style", flag_value="numpy", help="A function on arrays.  [default]")
@click.option("--torch", "style", flag_value="torch", help="A function on PyTorch tensors.")
@click.option("--plain", "style", flag_value="plain", help="A function on lists.")
@click.option("--program", "style", flag_value="program", help="A whole program.")
@click.option("--notebook", "as_notebook", is_flag=True, help="As a notebook, with the statement.")
@options.language_option
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Write it to FILE, as a notebook or in the language of its extension.",
)
@options.force_option
def command(
    problem: str,
    style: str | None,
    as_notebook: bool,
    language: str | None,
    out: Path | None,
    force: bool,
) -> None:
    """Print a starter for a problem or a homework."""
    if as_notebook and out and not is_notebook(out.name):
        raise click.UsageError("a notebook's name must end in .ipynb")
    as_notebook = as_notebook or is_notebook(str(out))
    chosen = language_for("_.py" if as_notebook or not out else str(out), language)
    style = style or ("numpy" if chosen.name == "python" else "program")
    if style == "program" and as_notebook:
        raise click.UsageError("a notebook holds a Python function, not a whole program")
    if style != "program" and chosen.name != "python":
        raise click.UsageError(f"--{style} is for Python; in {chosen.title} write a whole program")

    if is_homework(problem):
        if style == "program":
            raise UserError("a whole program answers one problem; name it, not the homework")
        homework = load_homework(problem)
        packages = [catalog.find(part.problem) for part in homework.parts]
        named = {function_name(package.slug): package for package in packages}
        title, shortcuts = homework.name, homework.shortcuts
    else:
        named = {SOLVE: catalog.find(problem)}
        title, shortcuts = named[SOLVE].slug, True
    head = f"{chosen.comment} {options.STARTER_MARK}{printable(title)}\n"
    if style == "program":
        code = head + starter(named[SOLVE].problem, chosen.name)
    elif as_notebook:
        code = notebook(_cells(head, named, style, shortcuts))
    else:
        functions = [definition(package.problem, style, name) for name, package in named.items()]
        code = head + STYLES[style][0] + "\n\n".join(functions)
    if out is None:
        click.echo(code, nl=False)
        return
    from mljudge_tools.writing import write_file

    write_file(out, code.encode(), force)
    run = shlex.join(["judge", "run", str(out), "-p", problem])
    click.echo(printable(f"Wrote {out}. Fill in {', '.join(named)}, then: {run}"))


def _cells(
    head: str, named: dict[str, Package], style: str, shortcuts: bool
) -> list[tuple[str, str]]:
    from mljudge.packages.native.statement import statement_of

    cells = [("code", f"{head}{STYLES[style][0][:-2]}import mljudge")]
    for name, package in named.items():
        statement = statement_of(package)
        bundled = catalog.is_bundled(package)
        where = package.slug if bundled else os.path.join(".", os.path.relpath(package.folder))
        rule = "" if shortcuts else ", shortcuts=False"
        check = f"mljudge.check({name}, {json.dumps(where)}{rule})"
        if name != SOLVE and not bundled:  # A class is not given the folder: it holds the answers.
            check = (
                f"if os.path.isdir({json.dumps(where)}):\n    {check}\n"
                "else:  # Compare this with the output of the sample above.\n"
                + textwrap.indent(f"result = {_sample_call(package, name, style)}\n", "    ")
                + "    print(result)"
            )
            check = f"import os\n\n{check}"
        cells += [
            ("markdown", f"# {statement.title}\n\n{statement.with_images()}"),
            ("code", definition(package.problem, style, name)),
            ("code", check),
        ]
    return cells


def _sample_call(package: Package, name: str, style: str) -> str:
    from mljudge.submissions.calls import as_call
    from mljudge.submissions.harness.calling import ARRAYS, LISTS, TENSORS

    fields = [field for field in package.problem.inputs if field.written]
    kind = {"numpy": ARRAYS, "torch": TENSORS, "plain": LISTS}[style]
    takes = {field.name: kind if field.axes and not field.text else LISTS for field in fields}
    return as_call(name, takes, package.problem, package.parse(package.tests()[0].input()))
