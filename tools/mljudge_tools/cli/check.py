"""judge check"""

import click

from mljudge import catalog
from mljudge.files import read_bytes, read_numbers
from mljudge.outside_tests import make_test
from mljudge.results import Verdict
from mljudge_tools.cli import options
from mljudge_tools.views.terminal import verdict_text


@click.command("check")
@click.argument("input_path", metavar="INPUT", type=click.Path(readable=False))
@click.argument("output_path", metavar="OUTPUT", type=click.Path(readable=False))
@options.problem_option
@click.pass_context
def command(ctx: click.Context, input_path: str, output_path: str, problem: str) -> None:
    """Check one output file against an input."""
    package = catalog.find(problem)
    test = make_test(package, input_path, read_numbers(input_path), input_path)
    fault = package.check(test, read_bytes(output_path))
    verdict = Verdict.AC if fault is None else Verdict.WA
    click.echo(f"{verdict_text(verdict)}  {fault or ''}".rstrip())
    ctx.exit(options.exit_status(verdict))
