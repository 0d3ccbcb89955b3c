"""judge check"""

import click

from mljudge.files import read_bytes, read_numbers
from mljudge.judging import explained
from mljudge.judging.verdicts import result_of
from mljudge.languages import LANGUAGES
from mljudge.packages import catalog
from mljudge.packages.native.outside_tests import make_test
from mljudge.packages.task import package_task
from mljudge.results import Execution, Report
from mljudge.runner import Source
from mljudge.submissions.submission import Submission
from mljudge.views.terminal import verdict_text, why_text
from mljudge_tools.cli import options


@click.command("check")
@click.argument("input_path", metavar="INPUT", type=click.Path(readable=False))
@click.argument("output_path", metavar="OUTPUT", type=click.Path(readable=False))
@options.problem_option
@click.pass_context
def command(ctx: click.Context, input_path: str, output_path: str, problem: str) -> None:
    """Check one output file against an input."""
    package = catalog.find(problem)
    test = make_test(package, input_path, read_numbers(input_path), input_path)
    output = read_bytes(output_path)
    task = package_task(package, [test])
    result = result_of(task, test, Execution(0, None, output, b"", None, 0, None))
    verdict = result.verdict
    click.echo(f"{verdict_text(verdict)}  {result.message}".rstrip())
    unseen = Submission(Source(output_path, b"", LANGUAGES["python"]))
    report = Report(package.slug, verdict, (result,), ())
    if (report := explained(task, unseen, report)).diagnosis:
        click.echo(why_text(report))
    ctx.exit(options.exit_status(verdict))
