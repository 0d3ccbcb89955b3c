"""Reports as Gradescope's results.json.

Each problem has two. The `shown` one is from tests that are not secret. Of the `secret` one a
student sees only verdicts, scores and a diagnosis's fixed message.
"""

from collections.abc import Sequence
from typing import Any

from mljudge.problem import SAMPLE
from mljudge.results import GroupScore, HomeworkReport, PartReport, Report, Verdict
from mljudge.views.summary import evidence, faulty_lines, outcome
from mljudge.views.text import counted, excerpt, printable

Results = dict[str, Any]


def refusal(cause: str) -> Results:
    """The results for a hand-in that cannot be read."""
    return _results(0, printable(cause), [])


def problem_results(shown: Report, secret: Report, lines: bool) -> Results:
    """An entry for each group. `lines` says whether the faulty line is shown."""
    entries = []
    for group in secret.groups:
        text = _paragraphs(_tally(secret, group), _sample(shown) * (group.name == SAMPLE))
        passed = group.passed == group.total > 0
        entries.append(_entry(group.name, group.score, group.points, passed, text))
    return _results(secret.score, _why(shown, secret, lines), entries)


def homework_results(shown: Sequence[Report], parts: Sequence[PartReport], lines: bool) -> Results:
    """An entry for each problem."""
    entries = []
    for public, part in zip(shown, parts):
        secret = part.report
        groups = [f"{one.name}: {_tally(secret, one)}" for one in secret.groups if secret.tests]
        text = _paragraphs(_why(public, secret, lines), "\n".join(groups), _sample(public))
        passed = secret.verdict == Verdict.AC
        entries.append(_entry(secret.problem, part.score, part.weight, passed, text))
    accepted = sum(entry["status"] == "passed" for entry in entries)
    summary = f"{accepted} of {counted(len(entries), 'problem')} accepted."
    return _results(HomeworkReport("", tuple(parts)).score, summary, entries)


def _results(score: float, output: str, tests: list[Results]) -> Results:
    # Gradescope's default format for the overall output is HTML.
    hidden = {"output_format": "text", "stdout_visibility": "hidden"}
    return {"score": score, "output": output, **hidden, "tests": tests}


def _entry(name: str, score: float, points: float, passed: bool, output: str) -> Results:
    status = "passed" if passed else "failed"
    return {"name": name, "score": score, "max_score": points, "status": status, "output": output}


def _paragraphs(*parts: str) -> str:
    return printable("\n\n".join(filter(None, parts)))


def _why(shown: Report, secret: Report, lines: bool) -> str:
    parts = [" ".join([f"{secret.verdict.meaning}.", *shown.notes])]
    if secret.verdict != Verdict.AC:
        diagnosis = shown.diagnosis or secret.diagnosis
        parts.append(excerpt(shown.message, lines=30, width=200))
        parts.append(diagnosis.message if diagnosis else "\n".join(shown.observations) * lines)
        if lines and shown.location:
            parts.append("\n".join([*faulty_lines(shown.location), shown.location.message]))
    return _paragraphs(*parts)


def _tally(report: Report, group: GroupScore) -> str:
    ran = [result for result in report.tests if result.test.group == group.name]
    if not report.tests:
        return "No test ran."
    sentences = [f"{group.passed} of {counted(group.total, 'test')} passed."]
    if skipped := group.total - len(ran):
        sentences.append(f"{skipped} did not run.")
    if failure := next((result for result in ran if result.verdict != Verdict.AC), None):
        sentences.append(f"First failure: {failure.verdict.meaning.lower()}.")
    return " ".join(sentences)


def _sample(shown: Report) -> str:
    """The first failure with its data, if it is a sample's."""
    failure = shown.first_failure
    if not failure or failure.test.group != SAMPLE:
        return ""
    data = [f"{label}:\n{text}" for label, text in evidence(failure, 12, 200)]
    return _paragraphs(f"On the sample: {outcome(failure, lines=6, width=200)}", *data)
