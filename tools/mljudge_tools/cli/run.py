"""judge run"""

from itertools import count

import click

from mljudge.grading import Stop
from mljudge.judging import judge
from mljudge.loading import open_task
from mljudge.runner import read_source
from mljudge_tools.cli import options
from mljudge_tools.cli.progress import ProgressLine
from mljudge_tools.views.terminal import report_text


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
@click.option(
    "--keep-going", is_flag=True, help="After a broken limit, still try the other groups."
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
    sandbox: bool,
    as_json: bool,
) -> None:
    """Judge a submission."""
    source = read_source(file, language)
    with open_task(problem, tests, sandbox) as task, ProgressLine() as line:
        done = count(1)
        report = judge(
            task,
            source,
            jobs=jobs,
            sandbox=sandbox,
            stop=Stop.GROUP_AT_LIMIT if keep_going else Stop.AT_LIMIT,
            progress=lambda _: line.show(f"Judging: {next(done)} of {len(task.tests)} tests"),
        )
    if as_json:
        import json

        from mljudge_tools.views.json_report import report_json

        click.echo(json.dumps(report_json(report)))
    else:
        click.echo(report_text(report))
    ctx.exit(options.exit_status(report.verdict))
