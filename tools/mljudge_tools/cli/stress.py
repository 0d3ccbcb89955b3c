"""judge stress"""

import json
import secrets
from itertools import count
from pathlib import Path

import click

from mljudge.packages import catalog
from mljudge.packages.task import package_task
from mljudge.results import Test
from mljudge.submissions.files import read_submission
from mljudge.views.terminal import failure_text, location_text, verdict_text, why_text
from mljudge.views.text import counted, excerpt, printable
from mljudge_tools.authoring.generation import test_files
from mljudge_tools.cli import options
from mljudge_tools.cli.progress import ProgressLine
from mljudge_tools.stress.search import Outcome, stress
from mljudge_tools.writing import add_files


@click.command("stress")
@click.argument("file", type=click.Path(readable=False))
@options.problem_option
@click.option(
    "--seed",
    metavar="S",
    callback=options.seed_text,
    help="The same seed tries the same inputs.  [default: random]",
)
@click.option(
    "--seconds",
    type=click.IntRange(1, 86_400),
    default=3,
    show_default=True,
    metavar="T",
    help="How long to search.",
)
@click.option(
    "--save",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Add a failing case to DIR, for `judge run --tests DIR`.",
)
@options.no_locate_option
@options.fix_option
@options.language_option
@options.jobs_option
@options.sandbox_option
@options.json_option
@click.pass_context
def command(
    ctx: click.Context,
    file: str,
    problem: str,
    seed: str | None,
    seconds: int,
    save: Path | None,
    no_locate: bool,
    fix: bool,
    language: str | None,
    jobs: int | None,
    sandbox: bool,
    as_json: bool,
) -> None:
    """Search for a failing input, and shrink it."""
    source, package = read_submission(file, language), catalog.find(problem)
    options.refuse_other_problem(source)
    seed = secrets.token_hex(4) if seed is None else seed
    with ProgressLine() as line:
        outcome = stress(
            package, source, seed, seconds, jobs=jobs, sandbox=sandbox, progress=line.show
        )
    saved = _save(save, outcome.failure.test) if save and outcome.failure else None
    if not as_json:
        click.echo(_text(outcome, seed, saved))
    if outcome.failure and not no_locate:
        from mljudge.judging.locating import located

        task = package_task(package, [outcome.failure.test, *package.tests()])
        report = located(task, source, outcome.report, jobs=jobs, sandbox=sandbox)
        outcome = outcome._replace(report=report)
    if as_json:
        click.echo(_json(outcome, seed, saved))
    elif outcome.report.location:
        click.echo(f"\n{location_text(outcome.report, fix)}")
    ctx.exit(options.exit_status(outcome.report.verdict))


def _save(folder: Path, test: Test) -> str:
    name = next(f"stress-{n}" for n in count(1) if not any(folder.glob(f"stress-{n}.*")))
    add_files(folder, test_files([test._replace(name=name)]))
    return str(folder / f"{name}.in")


def _text(outcome: Outcome, seed: str, saved: str | None) -> str:
    report, failure = outcome.report, outcome.failure
    found = "found after" if failure else "no failure in"
    cases = counted(outcome.cases, "case")
    tried = f"{report.problem}: {found} {cases} in {outcome.seconds:.1f} s, seed {seed}"
    parts = [
        excerpt(report.message, lines=30, width=200),
        failure_text(failure, "Smallest failing case") if failure else "",
        _whole(outcome),
        why_text(report),
        printable("\n".join(report.notes)),
        f"Saved as {printable(saved)}" if saved else "",
        f"{verdict_text(report.verdict)}  {printable(tried) if outcome.cases else ''}".rstrip(),
    ]
    return "\n\n".join(filter(None, parts))


def _whole(outcome: Outcome) -> str:
    """The counterexample with nothing left out, unless the excerpt above is all of it."""
    if outcome.call:
        return printable(outcome.call)
    data = outcome.failure.test.input() if outcome.failure else b""
    return f"The whole input:\n{printable(data).rstrip()}" if "..." in excerpt(data) else ""


def _json(outcome: Outcome, seed: str, saved: str | None) -> str:
    report, failure = outcome.report, outcome.failure
    return json.dumps(
        {
            "verdict": report.verdict,
            "input": failure and failure.test.input().decode(),
            "call": outcome.call,
            "expected": failure and failure.test.answer().decode(),
            "output": failure and failure.execution.stdout.decode(errors="backslashreplace"),
            "message": failure.message if failure else report.message,
            "diagnosis": report.diagnosis and report.diagnosis._asdict(),
            "location": report.location and report.location._asdict(),
            "cases": outcome.cases,
            "seconds": outcome.seconds,
            "seed": seed,
            "saved": saved,
        }
    )
