"""judge gen"""

import secrets
from collections.abc import Iterator
from pathlib import Path

import click

from mljudge.packages import catalog
from mljudge.packages.catalog import is_homework
from mljudge.packages.homework import load_homework
from mljudge.packages.native.package import Package
from mljudge.results import Test
from mljudge.views.text import counted, printable
from mljudge_tools.authoring.generation import fresh_tests, test_files
from mljudge_tools.authoring.stored import rebuild
from mljudge_tools.cli import options
from mljudge_tools.cli.progress import ProgressLine
from mljudge_tools.writing import add_files


@click.command("gen")
@options.problem_argument
@click.option(
    "--count",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="How many new tests to write.  [default: as many as are stored]",
)
@click.option(
    "--seed",
    metavar="S",
    callback=options.seed_text,
    help="The same seed gives the same bytes.  [default: random]",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Where to write them.  [default: SLUG-tests]",
)
@options.force_option
def command(
    problem: str, count: int | None, seed: str | None, out: Path | None, force: bool
) -> None:
    """Write new tests with answers; with no options, rebuild the stored tests."""
    if count is None and seed is None and out is None:
        for package in _to_rebuild(problem):
            total, kept = rebuild(package, force)
            click.echo(printable(f"Rebuilt {counted(total, 'test')} in {package.tests_folder}"))
            for path in kept:
                click.echo(
                    printable(f"In case you edited it, the old file is kept as {path}"), err=True
                )
        return
    package = catalog.find(problem)
    total = count or len(list(package.problem.plan()))
    chosen = secrets.token_hex(4) if seed is None else seed
    out = out or Path(f"{package.slug}-tests")

    def tests() -> Iterator[Test]:
        for done, test in enumerate(fresh_tests(package, total, chosen), 1):
            line.show(f"Generating: {done} of {total} tests")
            yield test

    with ProgressLine() as line:
        add_files(out, test_files(tests()), force)
    click.echo(printable(f"Wrote {counted(total, 'test')} to {out} with seed {chosen}"))


def _to_rebuild(problem: str) -> list[Package]:
    """The package, or a homework's own packages."""
    if not is_homework(problem):
        return [catalog.find(problem)]
    parts = (catalog.find(part.problem) for part in load_homework(problem).parts)
    return [package for package in parts if not catalog.is_bundled(package)]
