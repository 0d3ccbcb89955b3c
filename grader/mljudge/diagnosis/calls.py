"""Faults in how a submission meets the judge: a function's signature, or a refused shortcut."""

import re

from mljudge.packages.native.package import Package
from mljudge.packages.task import Task
from mljudge.results import Diagnosis, Report, TestResult, Verdict

_PRINT_ADVICE = r"Print (each row|the values) like this:\n.*"
_RETURN_ADVICE = "Return the values unrounded: the judge rounds them."


def refused_shortcut(report: Report) -> Diagnosis:
    """The diagnosis where the report's shortcuts are against the rules."""
    return Diagnosis(
        "shortcut",
        f"This exercise asks you to write what {report.shortcuts[0]} would do for you.",
    )


def as_printed(task: Task, report: Report) -> Report:
    """The report that a program which printed the function's values would get."""

    def printed(result: TestResult) -> TestResult:
        run = result.execution
        in_form_only = run.complaint and run.stdout and task.check(result.test, run.stdout).accepted
        return result._replace(verdict=Verdict.AC) if in_form_only else result

    return report._replace(tests=tuple(map(printed, report.tests)))


def with_signature(package: Package, report: Report) -> Report:
    """A diagnosis in a function's terms. A wrong form that nothing explains gets the right one."""
    if report.kind == "function" and report.diagnosis:
        message = re.sub(_PRINT_ADVICE, _RETURN_ADVICE, report.diagnosis.message)
        report = report._replace(diagnosis=report.diagnosis._replace(message=message))
    failure = report.first_failure
    if not (failure and failure.verdict == Verdict.WA and failure.execution.complaint):
        return report
    formulas = {mistake.id for mistake in package.known_mistakes if mistake.kind == "formula"}
    if report.diagnosis and formulas.issuperset(report.diagnosis.id.split("+")):
        return report
    problem = package.problem
    outputs = [field.heading for field in problem.outputs if not field.implied]
    message = (
        f"Your function may take {', '.join(field.name for field in problem.inputs)}, by name. "
        f"It must return {'in this order ' * (len(outputs) > 1)}{', '.join(outputs)}."
    )
    return report._replace(diagnosis=Diagnosis("signature", message), observations=())
