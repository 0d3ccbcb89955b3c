"""A report as text for a terminal. `click.echo` strips the colour where it is not wanted."""

from click import style

from mljudge.results import Report, TestResult, Verdict
from mljudge.views.summary import evidence, faulty_lines, is_partial, outcome, reasons, totals
from mljudge.views.text import excerpt, printable

STRIP_WIDTH = 60
STRIP_ROWS = 4


def verdict_text(verdict: Verdict) -> str:
    """A verdict's code and meaning, coloured."""
    return style(f"{verdict} {verdict.meaning}", fg=_colour(verdict), bold=True)


def strips(report: Report) -> dict[str, list[str]]:
    """For each group, each test's mark: a dot, a verdict's initial, ~ if partial, - if skipped."""
    marks = {v: style("." if v == Verdict.AC else v[0], fg=_colour(v)) for v in Verdict}
    ran: dict[str, list[str]] = {group.name: [] for group in report.groups}
    for result in report.tests:
        mark = style("~", fg="yellow") if is_partial(result) else marks[result.verdict]
        ran[result.test.group].append(mark)
    return {g.name: ran[g.name] + ["-"] * (g.total - len(ran[g.name])) for g in report.groups}


def _colour(verdict: Verdict) -> str:
    return "green" if verdict == Verdict.AC else "red"


def why_text(report: Report) -> str:
    """The diagnosis or, failing that, what the failures have in common; it may be empty."""
    label = "Why: " if report.diagnosis else "Hint: "
    text = printable(reasons(report)).replace("\n", "\n" + " " * len(label))
    return text and style(label, fg="yellow", bold=True) + text


def location_text(report: Report, fix: bool = False) -> str:
    """The lines at fault with the evidence; it may be empty."""
    if not report.location:
        return ""
    rows = [style(row, bold=True) for row in faulty_lines(report.location, fix)]
    return "\n".join([*rows, printable(report.location.message)])


def report_text(report: Report, fix: bool = False) -> str:
    """The groups, the first failure, the diagnosis, the faulty line and the verdict."""
    failure = report.first_failure
    parts = [
        _groups(report) if report.tests else "",
        excerpt(report.message, lines=30, width=200),
        failure_text(failure, f"Test {failure.test.name}") if failure else "",
        why_text(report),
        location_text(report, fix),
        printable("\n".join(report.notes)),
        f"{verdict_text(report.verdict)}  {printable(report.problem)}: {totals(report)}".rstrip(
            ": "
        ),
    ]
    return "\n\n".join(filter(None, parts))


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


def failure_text(result: TestResult, name: str) -> str:
    """A failed test with excerpts of its data."""
    title = style(f"{printable(name)}:", bold=True)
    rows = [f"{title} {outcome(result, lines=6, width=200)}"]
    for label, text in evidence(result, lines=6, width=100):
        rows.append(f"  {style(label.ljust(9), dim=True)} " + text.replace("\n", "\n" + " " * 12))
    return "\n".join(rows)
