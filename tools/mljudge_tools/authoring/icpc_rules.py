"""Whether a report is what an ICPC package expects of one of its submissions."""

from collections.abc import Iterator, Sequence

from mljudge.packages.icpc.loader import OpenIcpc
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.scoring import Mark
from mljudge.packages.icpc.submissions import EVERYTHING, PARTIAL, Rule, Submission
from mljudge.results import Report, Test, TestResult, Verdict
from mljudge.views.text import excerpt

_SCORE_SLACK = 1e-6


def still_needed(package: IcpcPackage, report: Report, rules: Sequence[Rule]) -> list[Test]:
    """The skipped tests that can still change the outcome. Breaking a limit again cannot."""
    if not report.tests or _goes_by_graders(package):
        return []
    last = report.tests[-1]
    undecided = []
    for rule in rules:
        verdicts = {result.verdict for result in _relevant(package, report, rule)}
        if not verdicts <= rule.permitted:
            return []
        excused = last.execution.exceeded and last.verdict in rule.permitted
        if not (excused and verdicts & rule.required):
            undecided.append(rule)
    ran = {result.test.name for result in report.tests}
    skipped = (case.test for case in package.cases if case.test.name not in ran)
    return [test for test in skipped if any(rule.covers(test.name) for rule in undecided)]


def faults_of(opened: OpenIcpc, submission: Submission, report: Report) -> Iterator[str]:
    """Each way in which a report breaks a submission's rules."""
    package = opened.package
    if report.verdict == Verdict.CE:
        yield f"does not compile:\n{excerpt(report.message, lines=4)}"
        return
    marks = {}
    if not package.scheme.is_plain:
        results = {result.test.name: result for result in report.tests}
        marks = opened.marks(lambda test: results.get(test.name, report.tests[-1]))
    if submission.name.startswith(f"{PARTIAL}/"):
        if not package.config.scoring:
            yield "cannot earn part of the score, as this is not a scoring problem"
        elif package.scheme.is_full(marks[""]):
            yield "earns the full score"
        elif marks[""].verdict != Verdict.AC:
            yield f"should earn part of the score, but gets {report.verdict}"
    for rule in submission.rules:
        if rule.score:
            yield from _score_faults(rule, rule.score, marks)
        if fault := _verdict_fault(opened, rule, report, marks):
            yield fault
            return


def _goes_by_graders(package: IcpcPackage) -> bool:
    """Whether only the verdict on the whole counts, as the graders give it."""
    return package.scheme.has_graders and not package.scheme.is_plain


def _relevant(package: IcpcPackage, report: Report, rule: Rule) -> Iterator[TestResult]:
    for result in report.tests:
        if rule.covers(result.test.name):
            yield result
            # The legacy format stops judging at a rejection.
            if package.config.legacy and result.verdict in rule.required - {Verdict.AC}:
                return


def _verdict_fault(opened: OpenIcpc, rule: Rule, report: Report, marks: dict[str, Mark]) -> str:
    package = opened.package
    results = list(_relevant(package, report, rule))
    where = "" if rule.patterns == EVERYTHING else f" in {', '.join(rule.patterns)}"
    wanted = " or ".join(
        verdict for verdict in Verdict if verdict in rule.required & rule.permitted
    )
    if _goes_by_graders(package) and rule.patterns == EVERYTHING:
        if (whole := marks[""]).verdict not in rule.required & rule.permitted:
            return f"should get {wanted}, but gets {whole.verdict} with the score {report.score}"
    elif stray := next((r for r in results if r.verdict not in rule.permitted), None):
        return f"gets {stray.verdict} on {stray.test.name}: {stray.message or 'not permitted'}"
    elif not any(rule.covers(case.test.name) for case in package.cases):
        return f"has a rule for {', '.join(rule.patterns)}, which matches no test"
    elif results and not any(result.verdict in rule.required for result in results):
        got = next((r.verdict for r in results if r.verdict != Verdict.AC), Verdict.AC)
        return f"should get {wanted}{where}, but gets {got}"
    if rule.message and not any(rule.message in _said(opened, result) for result in results):
        return f"never draws the message {rule.message!r}{where}"
    return ""


def _score_faults(rule: Rule, bounds: tuple[float, float], marks: dict[str, Mark]) -> Iterator[str]:
    low, high = bounds
    wanted = f"{low:g}" if low == high else f"{low:g} to {high:g}"
    for name, mark in marks.items():
        named = rule.names(name) if rule.patterns != EVERYTHING else not name
        if named and not low - _SCORE_SLACK <= mark.score <= high + _SCORE_SLACK:
            yield f"should score {wanted}{name and f' in {name}'}, but scores {mark.score:g}"


def _said(opened: OpenIcpc, result: TestResult) -> str:
    judged = result.verdict in (Verdict.AC, Verdict.WA) and result.kept
    if judged and not opened.package.config.talks_back:
        return opened.validator.judge(result.test, result.execution.stdout).judge_message
    return result.message
