"""What every view says of a report, as plain text."""

from mljudge.results import Execution, Report, TestResult, Verdict
from mljudge.views.text import counted, excerpt, megabytes, seconds


def time_used(run: Execution) -> float:
    """CPU time where it was measured, and otherwise elapsed time."""
    return run.wall_seconds if run.cpu_seconds is None else run.cpu_seconds


def totals(report: Report) -> str:
    """Tests passed, score, slowest time and peak memory."""
    if not report.tests:
        return ""
    passed = sum(group.passed for group in report.groups)
    facts = [f"{passed} of {counted(len(report.tests) + report.skipped, 'test')} passed"]
    if report.skipped:
        facts.append(f"{report.skipped} skipped")
    if report.max_score:
        facts.append(f"score {report.score}/{report.max_score}")
    runs = [result.execution for result in report.tests]
    facts.append(f"slowest {seconds(max(map(time_used, runs)))}")
    if peak := max(run.memory_bytes or 0 for run in runs):
        facts.append(f"peak {megabytes(peak)}")
    return ", ".join(facts)


def reasons(report: Report) -> str:
    """The diagnosis or, failing that, what the failures have in common."""
    return report.diagnosis.message if report.diagnosis else "\n".join(report.observations)


def evidence(result: TestResult, lines: int, width: int) -> list[tuple[str, str]]:
    """Labelled, printable excerpts of a failed test's data."""
    if not result.kept:
        return []
    test, run = result.test, result.execution
    parts = [("input", excerpt(test.input(), lines, width))]
    if result.verdict == Verdict.WA:
        parts.append(("expected", excerpt(test.answer(), lines, width)))
        parts.append(("got", excerpt(run.stdout, lines, width) or "(nothing)"))
    if run.stderr:
        rows = max(lines, 20) if result.verdict == Verdict.RE else lines
        parts.append(("stderr", excerpt(run.stderr, rows, max(width, 200), tail=True)))
    return parts
