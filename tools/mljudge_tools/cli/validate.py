"""judge validate"""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

import click

from mljudge.packages import catalog
from mljudge.packages.catalog import is_homework
from mljudge.packages.homework import load_homework
from mljudge.runner import warm
from mljudge_tools.authoring.findings import Validation
from mljudge_tools.authoring.findings_text import validation_text
from mljudge_tools.authoring.validation import Effort, validate
from mljudge_tools.cli import options

_UNTIL_EXIT = ExitStack()


@click.command("validate")
@options.optional_problem_argument
@click.option("--all", "everything", is_flag=True, help="Validate every bundled problem.")
@click.option(
    "--fresh",
    type=click.IntRange(0, 100_000),
    default=0,
    metavar="N",
    help="Also compare the reference with its second opinion on N new tests.",
)
@click.option("--mutants", is_flag=True, help="Also try mechanical mutants of the reference.")
@click.option("--strict", is_flag=True, help="Exit with 1 also when only evidence is missing.")
@options.jobs_option
@options.sandbox_option
@click.pass_context
def command(
    ctx: click.Context,
    problem: str | None,
    everything: bool,
    fresh: int,
    mutants: bool,
    strict: bool,
    jobs: int | None,
    sandbox: bool,
) -> None:
    """Prove a problem's package sound, or each package of a homework."""
    if everything and problem:
        raise click.UsageError("Name a problem or give --all, not both.")
    effort = Effort(fresh, mutants, jobs, sandbox)
    homework = bool(problem and is_homework(problem))
    ctx.with_resource(warm())
    if everything:
        validations = _validate_all(effort)
    elif problem and homework:
        validations = (validate(part.problem, effort) for part in load_homework(problem).parts)
    else:
        validations = iter([validate(problem or catalog.DEFAULT_PROBLEM, effort)])
    sound = True
    for validation in validations:
        click.echo(validation_text(validation, brief=everything or homework))
        sound &= validation.sound if strict else validation.works
    ctx.exit(0 if sound else 1)


def _validate_all(effort: Effort) -> Iterator[Validation]:
    from multiprocessing import get_context

    folders = [package.folder for package in catalog.packages()]
    with get_context("spawn").Pool(effort.jobs, _stay_warm) as pool:
        yield from pool.imap(partial(validate, effort=effort._replace(jobs=1)), folders)


def _stay_warm() -> None:
    _UNTIL_EXIT.enter_context(warm())
