"""Options and arguments that several commands share."""

import os
from typing import TYPE_CHECKING

import click

from mljudge.errors import UserError
from mljudge.languages import LANGUAGES
from mljudge.packages import catalog
from mljudge.results import UNCONFINED, Verdict
from mljudge.views.text import printable
from mljudge_tools import unconfined

if TYPE_CHECKING:
    from mljudge.runner import Source

STARTER_MARK = "mljudge problem: "


def complete_problem(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    """The bundled slugs that start with what was typed."""
    return [slug for slug in catalog.slugs() if slug.startswith(incomplete)]


def _say_if_unconfined(ctx: click.Context, param: click.Parameter, sandbox: bool) -> bool:
    if not sandbox and ctx.command.name != "run" and not ctx.resilient_parsing:
        click.echo(UNCONFINED, err=True)  # The report of a run says so itself.
    return sandbox


def make_first_tests(ctx: click.Context, param: click.Parameter, problem: str | None) -> str | None:
    """Give a new problem its stored tests, so that its three files are enough."""
    if (
        problem
        and os.path.exists(problem)
        and not (ctx.resilient_parsing or ctx.info_name == "gen")
    ):
        from mljudge.packages.homework import untested

        for folder in untested(catalog.locate(problem)):
            from mljudge_tools.authoring.stored import rebuild

            rebuild(package := catalog.find(folder))
            click.echo(printable(f"Made the first tests in {package.tests_folder}"), err=True)
    return problem


problem_option = click.option(
    "-p",
    "--problem",
    default=catalog.DEFAULT_PROBLEM,
    show_default=True,
    metavar="PROBLEM",
    callback=make_first_tests,
    shell_complete=complete_problem,
    help="A problem's slug, or the path of its package.",
)
problem_argument = click.argument(
    "problem",
    default=catalog.DEFAULT_PROBLEM,
    callback=make_first_tests,
    shell_complete=complete_problem,
)
optional_problem_argument = click.argument(
    "problem", required=False, callback=make_first_tests, shell_complete=complete_problem
)
language_option = click.option(
    "-l",
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="The language, if the file's extension does not say.",
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="How many to run at once.  [default: all cores]",
)
sandbox_option = click.option(
    "--sandbox/--no-sandbox",
    default=lambda: not unconfined.is_chosen(),
    callback=_say_if_unconfined,
    help="Run programs confined, or not. Leave the sandbox only for code that you trust."
    "  [default: as 'judge sandbox' says]",
)
no_locate_option = click.option(
    "--no-locate", is_flag=True, help="Do not look for the faulty line."
)
fix_option = click.option("--fix", is_flag=True, help="Show the corrected line, if one is found.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
force_option = click.option("--force", is_flag=True, help="Overwrite existing files.")


def refuse_other_problem(source: "Source") -> None:
    """Stop a starter from being judged on the default problem because -p was forgotten.

    The comment never chooses the problem: whoever wrote the file may not be whoever judges it.
    """
    given = click.get_current_context().get_parameter_source("problem")
    head = source.code[:200].decode(errors="replace").partition("\n")[0]
    slug = head.partition(STARTER_MARK)[2].partition("\\n")[0].strip()  # A notebook's is in JSON.
    if given == click.core.ParameterSource.DEFAULT and slug not in ("", catalog.DEFAULT_PROBLEM):
        raise UserError(f"{source.name} says that it solves {slug}; add -p {slug}")


def seed_text(ctx: click.Context, param: click.Parameter, seed: str | None) -> str | None:
    """A seed that can be printed and typed again."""
    if seed is not None and not seed.isprintable():
        raise click.BadParameter("it must be printable text")
    return seed


def exit_status(verdict: Verdict) -> int:
    """The exit status for a verdict."""
    return {Verdict.AC: 0, Verdict.JE: 3}.get(verdict, 1)
