"""The order in which explanations are tried, cheapest and surest first."""

import warnings

from mljudge.diagnosis import form, formulas, inputs, limits, non_answers, precision
from mljudge.diagnosis.evidence import Evidence
from mljudge.diagnosis.observations import observe
from mljudge.diagnosis.reproduction import Match
from mljudge.packages.task import Task
from mljudge.results import Diagnosis, Report
from mljudge.runner import Source


def diagnose(task: Task, source: Source, report: Report) -> Report:
    """A rejected report with its diagnosis, or with observations if no mistake can be named."""
    # Wrong formulas divide by zero and overflow, and NumPy would say so.
    with warnings.catch_warnings(action="ignore"):
        found = non_answers.diagnose(source, report)
        if found or task.package is None or not report.tests:
            return report._replace(diagnosis=found)
        evidence = Evidence(task.package, report.tests)
        found = limits.diagnose(evidence, report) or inputs.misread(evidence, source)
        causes, notes = ([found], []) if found else _investigate(evidence, source)
    if not causes:
        return report._replace(observations=tuple(notes))
    message = "\n".join(cause.message for cause in causes)
    return report._replace(diagnosis=Diagnosis("+".join(cause.id for cause in causes), message))


def _investigate(evidence: Evidence, source: Source) -> tuple[list[Diagnosis], list[str]]:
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

    matches = formulas.single_matches(evidence, arrays=False)
    if not formulas.is_conclusive(evidence, matches):
        matches += formulas.single_matches(evidence, arrays=True)
    if not matches and (found := precision.diagnose(evidence) or inputs.constant_input(evidence)):
        return [found, *in_form(None)], []
    matches = formulas.best(matches or formulas.combined_matches(evidence))
    if len(matches) == 1:
        suspect, value = matches[0].suspect, matches[0].value
        return formulas.findings(matches[0]) + in_form(lambda run: suspect.predict(run, value)), []
    if (
        not matches
        and len(rough := formulas.best(formulas.single_precision_matches(evidence))) == 1
    ):
        single = precision.single_precision(evidence)
        return [*formulas.findings(rough[0]), single, *in_form(None)], []
    notes = [*observe(evidence), *_rivals(matches)]
    return [], notes + [f"Besides: {fault.message}" for fault in in_form(None)]


def _rivals(matches: list[Match]) -> list[str]:
    names = ["+".join(cause.id for cause in formulas.findings(match)) for match in matches]
    return [f"These tests cannot tell known mistakes apart: {', '.join(names)}."] if names else []
