"""judge export"""

import re
import secrets
from collections.abc import Mapping
from pathlib import Path

import click

from mljudge.packages import catalog
from mljudge.packages.catalog import is_homework
from mljudge.packages.homework import Homework, load_homework
from mljudge.packages.native.package import Package
from mljudge.views.text import counted, printable
from mljudge_tools.cli import options
from mljudge_tools.cli.progress import ProgressLine
from mljudge_tools.export.formats import FORMATS, Grading


@click.command("export")
@options.optional_problem_argument
@click.option(
    "--all", "everything", is_flag=True, help="Export every bundled problem into the folder PATH."
)
@click.option(
    "-f",
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    required=True,
    help="The platform's format.",
)
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path, readable=False),
    metavar="PATH",
    help="A zip if it ends in .zip, else a folder.  [default: under exports/]",
)
@click.option(
    "--seed",
    metavar="S",
    callback=options.seed_text,
    help="The same seed gives the same bytes.  [default: random]",
)
@click.option("--stored-tests", is_flag=True, help="Export the stored tests instead of new ones.")
@click.option(
    "--feedback",
    type=click.Choice(["diagnosis", "line"]),
    default="diagnosis",
    show_default=True,
    help="Gradescope: 'line' also shows students their faulty line.",
)
@click.option(
    "--shortcuts/--no-shortcuts",
    default=None,
    help="Gradescope: accept library calls that do a problem's work.  [default: no]",
)
@click.option(
    "--with",
    "libraries",
    multiple=True,
    metavar="PACKAGE",
    help="Gradescope: install a library for students, such as torch.",
)
@options.force_option
@options.sandbox_option
def command(
    problem: str | None,
    everything: bool,
    format_name: str,
    out: Path | None,
    seed: str | None,
    stored_tests: bool,
    feedback: str,
    shortcuts: bool | None,
    libraries: tuple[str, ...],
    force: bool,
    sandbox: bool,
) -> None:
    """Write a problem or a homework as a platform's package, with new secret tests."""
    from mljudge_tools.authoring.proving import Unsound
    from mljudge_tools.export.destination import default_name, is_zip, short_name
    from mljudge_tools.export.exporting import export, name_of, packages_of

    if everything and problem:
        raise click.UsageError("Name a problem or give --all, not both.")
    if stored_tests and seed is not None:
        raise click.UsageError("Give --seed or --stored-tests, not both.")
    if seed is not None and not seed.strip():
        raise click.UsageError("--seed must not be blank.")
    if seed is None and not stored_tests:
        seed = secrets.token_hex(12)

    form, grading = FORMATS[format_name], Grading(feedback, shortcuts, libraries)
    if grading != Grading() and not form.grades:
        raise click.UsageError("--feedback, --shortcuts and --with apply only to Gradescope.")
    if not all(re.fullmatch(r"[A-Za-z0-9][ -~]*", name) for name in libraries):
        raise click.UsageError("--with takes a package as pip names it, such as torch.")

    name = problem or catalog.DEFAULT_PROBLEM
    subject = load_homework(name) if is_homework(name) else catalog.find(name)
    folder = Path("exports", format_name)
    subjects: Mapping[Path, Package | Homework]
    if everything or (isinstance(subject, Homework) and not form.grades):
        if out and is_zip(out):
            raise click.UsageError("Here each problem gets a package, so --out names a folder.")
        packages = catalog.packages() if everything else packages_of(subject)
        subjects = {(out or folder) / default_name(one.slug, form): one for one in packages}
    else:
        subjects = {out or folder / default_name(name_of(subject), form): subject}
    try:
        with ProgressLine() as line:
            exports = export(
                subjects,
                form,
                seed,
                grading=grading,
                force=force,
                sandbox=sandbox,
                progress=lambda package: line.show(f"Exporting {printable(package.slug)}"),
            )
    except Unsound as error:
        raise click.ClickException(printable(str(error))) from None

    for done in exports:
        tests = f"{counted(done.secret, 'secret test')} ({done.secret - done.public} new)"
        caught = counted(done.mistakes, "known mistake")
        click.echo(printable(f"Wrote {done.path}: {tests}, {caught} caught"))
        name = done.path.stem if is_zip(done.path) else done.path.resolve().name
        if form.named_folder and name != short_name(name):
            rule = "this format allows only a-z and 0-9 in a package's name"
            click.echo(printable(f"Rename '{name}' to '{short_name(name)}': {rule}"), err=True)
        for note in done.notes:
            click.echo(printable(f"{done.path}: {note}"), err=True)
    if seed is not None:
        click.echo(f"Seed: {seed} (keep it private: --seed makes the same tests again)")
