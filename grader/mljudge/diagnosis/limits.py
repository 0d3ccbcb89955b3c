"""Known mistakes that break a limit. They are never run: the judge has no limits of its own."""

from mljudge.diagnosis.evidence import Evidence, Run
from mljudge.results import Diagnosis, Report


def diagnose(evidence: Evidence, report: Report) -> Diagnosis | None:
    """The likely mistake of a program that passes small tests and breaks a limit on a large."""
    failure = report.first_failure
    if failure is None or not failure.execution.exceeded or evidence.wrong or not evidence.runs:
        return None
    size = Run(evidence.package, failure).size
    # A cost that grows with the input spares every small test, and no much larger one.
    if size < 10 * evidence.runs[0].size or 2 * size < evidence.runs[-1].size:
        return None
    known = [
        mistake
        for mistake in evidence.package.mistakes
        if mistake.verdict == failure.verdict and mistake.only_group in (None, failure.test.group)
    ]
    return (
        Diagnosis(known[0].id, f"A likely cause: {known[0].message}") if len(known) == 1 else None
    )
