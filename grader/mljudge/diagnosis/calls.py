"""Faults in how a submission meets the judge: a function's signature, or a refused shortcut."""

from mljudge.packages.native.package import Package
from mljudge.results import Diagnosis, Report, Verdict
from mljudge.values.shapes import OPEN


def refused_shortcut(report: Report) -> Diagnosis:
    """The diagnosis where the report's shortcuts are against the rules."""
    return Diagnosis(
        "shortcut",
        f"This exercise asks you to write what {' and '.join(report.shortcuts)} would do for you.",
    )


def with_signature(package: Package, report: Report) -> Report:
    """If a function's form is wrong and no known formula explains it, say what the form is."""
    failure = report.first_failure
    if not (failure and failure.verdict == Verdict.WA and failure.execution.complaint):
        return report
    formulas = {mistake.id for mistake in package.mistakes if mistake.kind == "formula"}
    if report.diagnosis and formulas.issuperset(report.diagnosis.id.split("+")):
        return report
    problem = package.problem
    outputs = [
        field.name + f" ({', '.join(field.axes).replace(OPEN, 'any length')})" * bool(field.axes)
        for field in problem.outputs
        if not field.implied
    ]
    message = (
        f"Your function may take {', '.join(field.name for field in problem.inputs)}, by name. "
        f"It must return {'in this order ' * (len(outputs) > 1)}{', '.join(outputs)}."
    )
    return report._replace(diagnosis=Diagnosis("signature", message), observations=())
