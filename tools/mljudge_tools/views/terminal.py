"""A report as text for a terminal. `click.echo` strips the colour where it is not wanted."""

from click import style

from mljudge.results import Diagnosis, Report, TestResult, Verdict
from mljudge_tools.views.text import counted, excerpt, megabytes, printable, seconds

STRIP_WIDTH = 50
STRIP_ROWS = 4


def verdict_text(verdict: Verdict) -> str:
    """A verdict's code and meaning, coloured."""
    return style(f"{verdict} {verdict.meaning}", fg=_colour(verdict), bold=True)


def strips(report: Report) -> dict[str, list[str]]:
    """For each group, a mark for each test: a dot, a verdict's first letter, or - if skipped."""
    marks = {v: style("." if v == Verdict.AC else v[0], fg=_colour(v)) for v in Verdict}
    ran: dict[str, list[str]] = {group.name: [] for group in report.groups}
    for result in report.tests:
        ran[result.test.group].append(marks[result.verdict])
    return {g.name: ran[g.name] + ["-"] * (g.total - len(ran[g.name])) for g in report.groups}


def _colour(verdict: Verdict) -> str:
    return "green" if verdict == Verdict.AC else "red"


def block(label: str, text: str) -> str:
    """Text beside a label."""
    return f"  {style(label.ljust(9), dim=True)} " + text.replace("\n", "\n" + " " * 12)


def diagnosis_text(diagnosis: Diagnosis) -> str:
    """The reason for a failure, set apart."""
    text = style("Why: ", fg="yellow", bold=True) + printable(diagnosis.message)
    if diagnosis.detail:
        text += "\n" + printable(diagnosis.detail)
    return text.replace("\n", "\n     ")


def report_text(report: Report) -> str:
    """The groups, the first failure, the diagnosis and the verdict."""
    parts = [_groups(report)] if report.tests else []
    if report.message:
        parts.append(excerpt(report.message, lines=30, width=200))
    if failure := report.first_failure:
        parts.append(_failure(failure))
    if report.diagnosis:
        parts.append(diagnosis_text(report.diagnosis))
    return "\n\n".join([*parts, _summary(report)])


def _groups(report: Report) -> str:
    width = max(len(printable(group.name)) for group in report.groups)
    rows = []
    for group, strip in zip(report.groups, strips(report).values()):
        points = f"{group.score}/{group.points} points" if group.points else ""
        lead = (
            f"{printable(group.name):{width}} {f'{group.passed}/{group.total}':>7}  {points:>14}  "
        )
        starts = range(0, len(strip), STRIP_WIDTH)
        for start in starts[:STRIP_ROWS]:
            rows.append(lead + "".join(strip[start : start + STRIP_WIDTH]))
            lead = " " * len(lead)
        if len(starts) > STRIP_ROWS:
            rows.append(f"{lead}and {len(strip) - STRIP_ROWS * STRIP_WIDTH} more")
    return "\n".join(rows)


def _failure(result: TestResult) -> str:
    test, execution = result.test, result.execution
    title = style(f"Test {printable(test.name)}:", bold=True)
    rows = [f"{title} {excerpt(result.message, width=200)}", block("input", excerpt(test.input()))]
    if result.verdict == Verdict.WA:
        rows.append(block("expected", excerpt(test.answer())))
        rows.append(block("got", excerpt(execution.stdout) or "(nothing)"))
    if execution.stderr:
        lines = 20 if result.verdict == Verdict.RE else 6
        rows.append(block("stderr", excerpt(execution.stderr, lines, width=200, tail=True)))
    return "\n".join(rows)


def _summary(report: Report) -> str:
    facts = []
    if report.tests:
        passed = sum(group.passed for group in report.groups)
        facts.append(f"{passed} of {counted(len(report.tests) + report.skipped, 'test')}")
        if report.skipped:
            facts.append(f"{report.skipped} skipped")
        facts.append(f"score {report.score}/{report.max_score}")
        runs = [result.execution for result in report.tests]
        slowest = max(
            run.wall_seconds if run.cpu_seconds is None else run.cpu_seconds for run in runs
        )
        facts.append(f"slowest {seconds(slowest)}")
        if peak := max(run.memory_bytes or 0 for run in runs):
            facts.append(f"peak {megabytes(peak)}")
    return f"{verdict_text(report.verdict)}  {', '.join(facts)}".rstrip()
