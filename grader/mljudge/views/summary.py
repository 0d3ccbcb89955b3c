"""What every view says of a report, as plain text."""

from mljudge.results import Execution, Location, Report, TestResult, Verdict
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
    elif report.score:
        facts.append(f"score {report.score}")
    runs = [result.execution for result in report.tests]
    # A site withholds what it measured on secret tests.
    if all(run.wall_seconds or run.cpu_seconds is not None for run in runs):
        facts.append(f"slowest {seconds(max(map(time_used, runs)))}")
        if peak := max(run.memory_bytes or 0 for run in runs):
            facts.append(f"peak {megabytes(peak)}")
    return ", ".join(facts)


def reasons(report: Report) -> str:
    """The diagnosis or, failing that, what the failures have in common."""
    return report.diagnosis.message if report.diagnosis else "\n".join(report.observations)


def faulty_lines(location: Location, fix: bool = False) -> list[str]:
    """A printable row for each line at fault and, if it is asked for and known, for the fix."""
    code = [*location.code, *[""] * len(location.lines)]
    words = [f"Cell {cell}, line" for cell in location.cells] or ["Line"] * len(location.lines)
    rows = [(f"{word} {number}", text) for word, number, text in zip(words, location.lines, code)]
    if fix and location.fix is not None:
        rows.append(("Fix", location.fix))
    width = max(len(label) for label, _ in rows) + 1
    return [
        f"{label + ':':{width}}  {excerpt(text.strip(), 1, 200)}" if text else label
        for label, text in rows
    ]


def is_partial(result: TestResult) -> bool:
    """Whether a test earned some of its worth, but not all."""
    return 0 < result.score < 1


def outcome(result: TestResult, lines: int, width: int) -> str:
    """A test's printable message, with the share that it earned if that is partial."""
    message = excerpt(result.message or result.verdict.meaning, lines, width)
    share = f"{min(result.score, 0.999):.1%}".replace(".0%", "%")
    return f"{message} (earns {share})" if is_partial(result) else message


def evidence(result: TestResult, lines: int, width: int) -> list[tuple[str, str]]:
    """Labelled, printable excerpts of a failed test's data, by name where names are known."""
    if not result.kept:
        return []
    test, run = result.test, result.execution
    parts = [(label, excerpt(text, 200, 400)) for label, text in result.named]
    if parts and parts[0][0] != "input":
        return parts  # A function has arguments, and no other data.
    if run.conversation is not None:
        talk = excerpt(run.conversation, max(lines, 30), width, tail=True)
        parts = [("exchange", talk or "(nothing was said)")]
    elif "..." not in (text := excerpt(test.input(), lines, width)) or not parts:
        parts.append(("stdin" if parts else "input", text))
    if result.verdict == Verdict.WA and run.conversation is None:
        parts.append(("expected", excerpt(test.answer(), lines, width)))
        parts.append(("got", excerpt(run.stdout, lines, width) or "(nothing)"))
    if run.stderr:
        rows = max(lines, 20) if result.verdict == Verdict.RE else lines
        parts.append(("stderr", excerpt(run.stderr, rows, max(width, 200), tail=True)))
    return parts
