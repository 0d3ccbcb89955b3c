"""The order in which explanations are tried, cheapest and surest first."""

import warnings
from collections.abc import Callable, Sequence

from mljudge.diagnosis import form, formulas, inputs, limits, non_answers, precision
from mljudge.diagnosis.evidence import Evidence
from mljudge.diagnosis.fitting import fit
from mljudge.diagnosis.observations import observe
from mljudge.diagnosis.reproduction import Match
from mljudge.packages.task import Task
from mljudge.results import Diagnosis, Report, TestResult
from mljudge.runner import Source

Rerun = Callable[[], Sequence[TestResult]]


def diagnose(task: Task, source: Source, report: Report, on_public: Rerun | None = None) -> Report:
    """A rejected report with its diagnosis, or with observations if no mistake can be named.

    Where the tests are secret, a diagnosis holds nothing that the program chose on them. A constant
    is then fitted to the results that `on_public` gives.
    """

    def named(match: Match) -> list[Diagnosis]:
        if task.public and task.package and match.suspect.parameter:
            shown = Evidence(task.package, on_public() if on_public else ())
            refit = shown.wrong and fit(shown, match.suspect, match.suspect.parameter)
            match = match._replace(shown=refit.shown if refit else "some other value")
        return formulas.findings(match)

    # Wrong formulas divide by zero and overflow, and NumPy would say so.
    with warnings.catch_warnings(action="ignore"):
        found = non_answers.diagnose(source, report, secret=bool(task.public))
        if found or task.package is None or not report.tests:
            return report._replace(diagnosis=found)
        evidence = Evidence(task.package, report.tests)
        found = limits.diagnose(evidence, report) or inputs.misread(evidence, source)
        causes, notes = ([found], []) if found else _investigate(evidence, source, named)
    if not causes:
        return report._replace(observations=tuple(notes))
    message = "\n".join(cause.message for cause in causes)
    return report._replace(diagnosis=Diagnosis("+".join(cause.id for cause in causes), message))


def _investigate(
    evidence: Evidence, source: Source, named: Callable[[Match], list[Diagnosis]]
) -> tuple[list[Diagnosis], list[str]]:
    """The causes that together account for every failure, or else what can be observed."""

    def in_form(meant: form.Meant | None, *more: str) -> list[Diagnosis]:
        faults = dict.fromkeys([*form.faults_of(evidence, source, meant), *more])
        return form.findings(evidence, source, list(faults))

    if right := form.without_extra_numbers(evidence) if evidence.wrong else evidence:
        faults = form.findings(right, source, form.faults_of(right, source, lambda run: run.answer))
        lead = [f._replace(message=f"Your numbers are right. {f.message}") for f in faults[:1]]
        return lead + faults[1:], []
    if form.is_truncated(evidence):
        return in_form(None, "truncated"), []

    search = formulas.Search(evidence)
    matches = search.alone()
    if not matches and (found := precision.diagnose(evidence) or inputs.constant_input(evidence)):
        return [found, *in_form(None)], []
    matches = formulas.best(matches or search.together())
    if len(matches) == 1:
        suspect, value = matches[0].suspect, matches[0].value
        return named(matches[0]) + in_form(lambda run: suspect.predict(run, value)), []
    if not matches and len(rough := formulas.best(search.in_single_precision())) == 1:
        return [*named(rough[0]), precision.single_precision(evidence), *in_form(None)], []
    notes = [*observe(evidence), *_rivals(matches)]
    return [], notes + [f"Besides: {fault.message}" for fault in in_form(None)]


def _rivals(matches: list[Match]) -> list[str]:
    names = ["+".join(cause.id for cause in formulas.findings(match)) for match in matches]
    return [f"These tests cannot tell known mistakes apart: {', '.join(names)}."] if names else []
