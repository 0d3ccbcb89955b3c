"""judge run"""

import os
import time
from collections.abc import Callable
from itertools import count

import click

from mljudge.errors import UserError
from mljudge.judging import judge
from mljudge.judging.grading import Stop
from mljudge.packages.loading import open_task
from mljudge.results import Report
from mljudge.runner import Source
from mljudge.submissions import read_submission
from mljudge.views.text import printable
from mljudge_tools.cli import options
from mljudge_tools.cli.progress import ProgressLine

POLL_SECONDS = 0.1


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
    sandbox: bool,
    as_json: bool,
) -> None:
    """Judge a submission."""
    source = read_submission(file, language)
    options.refuse_other_problem(source)
    with open_task(problem, tests, sandbox) as task:

        def run(source: Source) -> Report:
            done = count(1)
            with ProgressLine() as line:
                report = judge(
                    task,
                    source,
                    jobs=jobs,
                    sandbox=sandbox,
                    stop=Stop.GROUP_AT_LIMIT if keep_going else Stop.AT_LIMIT,
                    progress=lambda _: line.show(f"Judging: {next(done)} of {len(task.tests)}"),
                )
            if page:
                _write_page(page, report, f"{task.title}: {os.path.basename(file)}")
                click.echo(f"Wrote {printable(page)}", err=True)
            _print(report, as_json)
            return report

        if watch:
            _watch(file, lambda: run(read_submission(file, language)), clear=not as_json)
        else:
            ctx.exit(options.exit_status(run(source).verdict))


def _print(report: Report, as_json: bool) -> None:
    if as_json:
        import json

        from mljudge.views.json_report import report_json

        click.echo(json.dumps(report_json(report)))
    else:
        from mljudge.views.terminal import report_text

        click.echo(report_text(report))


def _write_page(name: str, report: Report, title: str) -> None:
    from pathlib import Path

    from mljudge.views.html_report import PAGE_START, report_page
    from mljudge_tools.writing import write_file

    path = Path(name)
    if path.exists() and not (
        path.is_file() and PAGE_START.encode().startswith(path.read_bytes()[: len(PAGE_START)])
    ):
        raise UserError(f"{name}: already exists, and is not an earlier report")
    write_file(path, report_page(report, title).encode(), force=True)


def _watch(file: str, run: Callable[[], Report], clear: bool) -> None:
    judged = None
    seen = _version(file)
    try:
        while True:
            # An editor's save takes several steps, so a version must be seen twice.
            previous, seen = seen, _version(file)
            if seen and seen == previous and seen != judged:
                judged = seen
                if clear:
                    click.clear()
                try:
                    run()
                except UserError as error:
                    click.echo(f"Error: {printable(str(error))}", err=True)
                when = time.strftime("%H:%M:%S")
                click.echo(f"\n{when} Watching {printable(file)}. Ctrl-C stops.", err=True)
            time.sleep(POLL_SECONDS)
    except KeyboardInterrupt:
        pass


def _version(file: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(file)
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
