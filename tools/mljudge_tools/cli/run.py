"""judge run"""

import os
from contextlib import ExitStack
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.packages.catalog import is_homework
from mljudge.packages.loading import open_task
from mljudge.packages.progress import note_result
from mljudge.packages.task import Task
from mljudge.results import Verdict
from mljudge.runner import Source
from mljudge.submissions.files import read_submission
from mljudge.views.text import printable
from mljudge_tools.cli import options
from mljudge_tools.cli.progress import ProgressLine

if TYPE_CHECKING:
    from mljudge.packages.homework import Homework

_LOCATING = "Looking for the faulty line"


@click.command("run")
@click.argument("file", type=click.Path(readable=False))
@options.problem_option
@click.option(
    "--tests",
    type=click.Path(readable=False),
    metavar="DIR",
    help="Use the NAME.in files in DIR, with NAME.ans or NAME.out if present.",
)
@options.language_option
@options.jobs_option
@click.option("--keep-going", is_flag=True, help="After a broken limit, try the other groups too.")
@click.option("--watch", is_flag=True, help="Judge again on each save, until Ctrl-C.")
@click.option(
    "--report",
    "page",
    type=click.Path(dir_okay=False, readable=False),
    metavar="FILE.html",
    help="Also write the report as a web page.",
)
@options.no_locate_option
@options.fix_option
@click.option(
    "--shortcuts/--no-shortcuts",
    default=None,
    help="Accept library calls that do the problem's work.  [default: yes, but a homework decides]",
)
@options.sandbox_option
@options.json_option
@click.pass_context
def command(
    ctx: click.Context,
    file: str,
    problem: str,
    tests: str | None,
    language: str | None,
    jobs: int | None,
    keep_going: bool,
    watch: bool,
    page: str | None,
    no_locate: bool,
    fix: bool,
    shortcuts: bool | None,
    sandbox: bool,
    as_json: bool,
) -> None:
    """Judge a function, a program, a notebook or a folder, on a problem or a homework."""
    source = read_submission(file, language)
    options.refuse_other_problem(source)
    settings: dict[str, Any] = {"jobs": jobs, "sandbox": sandbox}
    if shortcuts is not None:
        settings["shortcuts"] = shortcuts
    output = _Output(os.path.basename(file), as_json, page, not no_locate, fix)
    with ExitStack() as stack:
        if is_homework(problem):
            from mljudge.packages.homework import load_homework

            if tests:
                raise click.UsageError("--tests is for one problem, not for a homework")
            run = partial(_run_homework, load_homework(problem), settings, output)
        else:
            stop = Stop.GROUP_AT_LIMIT if keep_going else Stop.AT_LIMIT
            task = stack.enter_context(open_task(problem, tests, sandbox))
            run = partial(_run, task, stop, settings, output)
        # PyTorch takes seconds to load, which locating a fault must not pay again.
        if watch or b"torch" in b"".join([source.code, *dict(source.extra).values()]):
            from mljudge.runner import warm

            stack.enter_context(warm())
        if not watch:
            ctx.exit(options.exit_status(run(source)))
        from mljudge_tools.cli import watching

        watching.watch(file, lambda: run(read_submission(file, language)), clear=not as_json)


class _Output(NamedTuple):
    """How to give the report. `name` is that of what was handed in."""

    name: str
    as_json: bool
    page: str | None
    locate: bool
    fix: bool


def _run(
    task: Task, stop: Stop, settings: dict[str, Any], output: _Output, source: Source
) -> Verdict:
    done = count(1)
    with ProgressLine() as line:
        report = judge(
            task,
            source,
            progress=lambda _: line.show(f"Judging: {next(done)} of {len(task.tests)}"),
            stop=stop,
            **settings,
        )
    note_result(task, report)
    if not output.as_json:
        from mljudge.views.terminal import location_text, report_text

        click.echo(report_text(report))
    if output.locate and report.verdict != Verdict.AC:
        from mljudge.judging.locating import located

        with ProgressLine() as line:
            line.show(_LOCATING)
            report = located(task, source, report, **settings)
    if output.page:
        from mljudge.views.html_report import report_page

        _write_page(output.page, report_page(report, f"{task.title}: {output.name}"))
    if output.as_json:
        from mljudge.views.json_report import report_json

        _print_json(report_json(report))
    elif report.location:
        click.echo(f"\n{location_text(report, output.fix)}")
    return report.verdict


def _run_homework(
    homework: "Homework", settings: dict[str, Any], output: _Output, source: Source
) -> Verdict:
    from mljudge.judging.homework import judge_homework, located_homework
    from mljudge.views.homework import (
        homework_json,
        homework_locations,
        homework_page,
        homework_text,
    )

    done = count(1)
    with ProgressLine() as line:
        report = judge_homework(
            homework, source, progress=lambda _: line.show(f"Judging: {next(done)}"), **settings
        )
    if not output.as_json:
        click.echo(homework_text(report))
    if output.locate and report.verdict != Verdict.AC:
        with ProgressLine() as line:
            line.show(_LOCATING)
            report = located_homework(homework, source, report, **settings)
    if output.page:
        _write_page(output.page, homework_page(report))
    if output.as_json:
        _print_json(homework_json(report))
    elif locations := homework_locations(report, output.fix):
        click.echo(f"\n{locations}")
    return report.verdict


def _print_json(plain: object) -> None:
    import json

    click.echo(json.dumps(plain))


def _write_page(name: str, html: str) -> None:
    from pathlib import Path

    from mljudge_tools.writing import write_page

    write_page(Path(name), html)
    click.echo(f"Wrote {printable(name)}", err=True)
