"""A homework's report, as text, JSON and a page."""

from html import escape
from typing import Any

from click import style

from mljudge.results import HomeworkReport, Report, Verdict
from mljudge.views.terminal import location_text, report_text, verdict_text
from mljudge.views.text import printable


def _total(homework: HomeworkReport) -> str:
    return f"{printable(homework.title)}: score {homework.score}/{homework.max_score}"


def homework_locations(homework: HomeworkReport, fix: bool = False) -> str:
    """The lines at fault in each problem that has a location."""
    reports = [part.report for part in homework.parts if part.report.location]
    return "\n\n".join(f"{_title(report)}\n{location_text(report, fix)}" for report in reports)


def _title(report: Report) -> str:
    return style(printable(report.problem), bold=True, underline=True)


def homework_text(homework: HomeworkReport) -> str:
    """The report on each problem that fails, and then a row for every problem."""
    parts = [
        f"{_title(report)}\n{report_text(report)}"
        for _, report in homework.parts
        if report.verdict != Verdict.AC
    ]
    width = max(len(printable(part.report.problem)) for part in homework.parts)
    rows = [
        f"{printable(part.report.problem):{width}}  {f'{part.score}/{part.weight}':>11} points  "
        + verdict_text(part.report.verdict)
        + printable(f", by way of {part.report.shortcuts[0]}" if part.report.shortcuts else "")
        for part in homework.parts
    ]
    last = f"{verdict_text(homework.verdict)}  {_total(homework)}"
    return "\n\n".join([*parts, "\n".join(rows), last])


def homework_json(homework: HomeworkReport) -> dict[str, Any]:
    """Plain data for `json.dumps`. Each problem has its weight, its points and its own report."""
    from mljudge.views.json_report import report_json

    return {
        "homework": homework.title,
        "verdict": homework.verdict,
        "score": homework.score,
        "max_score": homework.max_score,
        "problems": [
            {"weight": part.weight, "points": part.score, **report_json(part.report)}
            for part in homework.parts
        ],
    }


def homework_page(homework: HomeworkReport) -> str:
    """A whole, self-contained page."""
    from mljudge.views.html_report import page, report_html

    body = "".join(
        f"<h1>{escape(printable(part.report.problem))}: {part.score}/{part.weight} points</h1>"
        + report_html(part.report)
        for part in homework.parts
    )
    return page(homework.verdict, _total(homework), body)
