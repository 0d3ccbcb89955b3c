"""A report as HTML, with no scripts and nothing to fetch."""

from html import escape
from pathlib import Path

from mljudge.results import Location, Report, TestResult, Verdict
from mljudge.views.plot import plot_svg
from mljudge.views.summary import (
    evidence,
    faulty_lines,
    is_partial,
    outcome,
    reasons,
    time_used,
    totals,
)
from mljudge.views.text import excerpt, megabytes, printable, seconds

REPORT_CSS = Path(__file__).with_name("report.css").read_text()
PAGE_START = '<!doctype html><html lang="en"><meta name="generator" content="mljudge">'
_PAGE_CSS = (
    ":root { color-scheme: light dark; }"
    "body { font: 16px/1.5 system-ui, sans-serif; max-width: 50rem; margin: auto; padding: 1rem; }"
    "h1 { font-size: 1rem; font-weight: 500; opacity: 0.7; overflow-wrap: anywhere; }"
)


def _safe(text: str) -> str:
    return escape(printable(text))


def _kind(verdict: Verdict) -> str:
    return "pass" if verdict == Verdict.AC else "fail"


def _mark(result: TestResult) -> str:
    return "part" if is_partial(result) else _kind(result.verdict)


def report_page(report: Report, title: str) -> str:
    """A whole, self-contained page."""
    return page(report.verdict, title, report_html(report, expanded=True))


def page(verdict: Verdict, title: str, body: str) -> str:
    """The page around one or more reports."""
    return (
        f'{PAGE_START}<meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{verdict}: {_safe(title)}</title><style>{_PAGE_CSS}{REPORT_CSS}</style>"
        f"<body><h1>{_safe(title)}</h1>{body}</body></html>\n"
    )


def report_html(report: Report, expanded: bool = False) -> str:
    """A fragment to style with REPORT_CSS. A result that is not `kept` shows no data."""
    parts = [
        f'<h2 class="{_kind(report.verdict)}">{report.verdict.meaning}</h2>',
        f'<p class="quiet">{totals(report)}</p>',
    ]
    parts += [f'<p class="quiet">{_safe(note)}</p>' for note in report.notes]
    if why := reasons(report):
        parts.append(f'<div class="why"><p>{_safe(why)}</p></div>')
    if report.location:
        parts.append(_location(report.location))
    if report.message:
        parts.append(f"<pre>{escape(excerpt(report.message, lines=60, width=400))}</pre>")
    if report.tests:
        parts.append(_groups(report))
        if failure := report.first_failure:
            parts.append(_failure(failure))
        parts.append(_table(report, expanded))
    return '<section class="report">\n' + "\n".join(parts) + "\n</section>"


def _location(location: Location) -> str:
    """`data-lines` lets an editor mark the lines. The fix stays folded until it is asked for."""
    numbers = " ".join(map(str, location.lines))
    rows = "\n".join(faulty_lines(location))
    fix = ""
    if location.fix is not None:
        fix = f"<details><summary>Show the fix</summary><pre>{_safe(location.fix)}</pre></details>"
    return (
        f'<div class="why location" data-lines="{numbers}"><pre>{escape(rows)}</pre>'
        f"<p>{_safe(location.message)}</p>{fix}</div>"
    )


def _groups(report: Report) -> str:
    marks: dict[str, list[str]] = {group.name: [] for group in report.groups}
    for result in report.tests:
        title = f"{_safe(result.test.name)}: {result.verdict}"
        marks[result.test.group].append(f'<i class="{_mark(result)}" title="{title}"></i>')
    rows = []
    for group in report.groups:
        points = f", {group.score}/{group.points} points" if group.points else ""
        skipped = '<i title="skipped"></i>' * (group.total - len(marks[group.name]))
        rows.append(
            f'<div class="group"><b>{_safe(group.name)}</b> '
            f'<span class="quiet">{group.passed} of {group.total} passed{points}</span>'
            f'<div class="strip">{"".join(marks[group.name])}{skipped}</div></div>'
        )
    return "".join(rows)


def _failure(result: TestResult) -> str:
    blocks = "".join(
        f"<dt>{label.capitalize()}</dt><dd><pre>{escape(text)}</pre></dd>"
        for label, text in evidence(result, lines=40, width=2500)
    )
    plotted = result.kept and result.verdict == Verdict.WA
    plotted &= result.execution.conversation is None
    return (
        f"<h3>First failure: test {_safe(result.test.name)}</h3>"
        f"<p>{escape(outcome(result, lines=6, width=400))}</p>"
        f"{plot_svg(result.test.answer(), result.execution.stdout) if plotted else ''}"
        f"<dl>{blocks}</dl>"
    )


def _table(report: Report, expanded: bool) -> str:
    rows = []
    for result in report.tests:
        run = result.execution
        noted = result.message or is_partial(result)
        note = escape(outcome(result, lines=1, width=120)) if noted else ""
        rows.append(
            f'<tr><td>{_safe(result.test.name)}<div class="quiet">{note}</div></td>'
            f'<td class="{_mark(result)}">{result.verdict}</td>'
            f"<td>{seconds(time_used(run)) if run.wall_seconds else ''}</td>"
            f"<td>{megabytes(run.memory_bytes) if run.memory_bytes else ''}</td></tr>"
        )
    return (
        f"<details{' open' * expanded}><summary>All tests</summary><table><thead><tr><th>Test</th>"
        f"<th>Verdict</th><th>Time</th><th>Memory</th></tr></thead>{''.join(rows)}</table></details>"
    )
