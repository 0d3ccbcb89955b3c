"""judge check"""

import click

from mljudge import catalog
from mljudge.files import read_bytes, read_numbers
from mljudge.judging import explained
from mljudge.languages import LANGUAGES
from mljudge.outside_tests import make_test
from mljudge.results import Execution, Report, TestResult, Verdict
from mljudge.runner import Source
from mljudge.task import package_task
from mljudge_tools.cli import options
from mljudge_tools.views.terminal import verdict_text, why_text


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
    fault = package.check(test, output)
    verdict = Verdict.AC if fault is None else Verdict.WA
    click.echo(f"{verdict_text(verdict)}  {fault or ''}".rstrip())
    result = TestResult(test, verdict, fault or "", Execution(0, None, output, b"", None, 0, None))
    unseen = Source(output_path, b"", LANGUAGES["python"])
    report = Report(package.slug, verdict, (result,), ())
    if (report := explained(package_task(package, [test]), unseen, report)).diagnosis:
        click.echo(why_text(report))
    ctx.exit(options.exit_status(verdict))
