"""Programs that misread the input, or break down on a constant one."""

import re

from mljudge.diagnosis.evidence import Evidence, Run
from mljudge.diagnosis.models import right_model
from mljudge.results import Diagnosis
from mljudge.runner import Source
from mljudge.values.fields import Field
from mljudge.values.shapes import flatten, nest

# Reading one integer, in each language.
_READS_INTEGER = re.compile(
    rb"\w ?= ?int\((?:float\()?(?:input\(|sys\.stdin\.readline\(|next\(|\w+\[0\]|\w+\.pop\(0\))"
    rb"|range\(int\(input\(|\b[nN] ?, ?\*\w+ ?="
    rb'|scanf\(" ?%(?:l*[du]|zu)|cin ?>> ?(?:n|N|count|size|len)\b|nextInt\(|parseInt\('
    rb"|parse::<usize>|: usize = .{0,80}\.parse\(\)"
)
# Values closer than this have a variance that underflows to zero.
NO_SPREAD = 1e-150


def misread(evidence: Evidence, source: Source) -> Diagnosis | None:
    """The diagnosis of a program that expects an input other than the statement's."""
    wrong, inputs = evidence.wrong, evidence.package.problem.inputs
    errors = [run.result.execution.stderr[-2000:] for run in wrong if run.crashed]
    lost = len(wrong) > 0.9 * len(evidence.runs) and sum(map(_lost, wrong)) >= 0.7 * len(wrong)
    if lost and not inputs[0].written and _READS_INTEGER.search(source.code):
        return Diagnosis(
            "reads-count",
            "Your program reads a count first, but the input has none: it is only the values. "
            "Read them all, and count them.",
        )
    if not errors or len(errors) < len(wrong):
        return None
    if all(b"EOFError: EOF when reading a line" in error for error in errors):
        return Diagnosis(
            "reads-too-much",
            "Your program asks for more lines than the input has. Read every value at once:\n"
            "    words = open(0).read().split()",
        )
    if all(re.search(rb"for int\(\) with base 10: b?'[-\d]*[.e][-+e\d]*'", e) for e in errors):
        return Diagnosis(
            "reads-integers", "Your program calls int() on a real number. Read it with float()."
        )
    return None


def _lost(run: Run) -> bool:
    """Whether a run ended as one does that takes the first value for a count."""
    if run.crashed:
        return run.exception in (
            *("", "ValueError", "EOFError", "IndexError", "StopIteration", "AssertionError"),
            *("ZeroDivisionError", "TypeError"),
        )
    return len(run.numbers or ()) != len(run.answer)


def is_constant(run: Run, name: str) -> bool:
    """Whether all of an input's entries are equal."""
    entries = flatten(run.values[name])
    return bool(entries and max(entries) - min(entries) < NO_SPREAD)


def constant_input(evidence: Evidence) -> Diagnosis | None:
    """The diagnosis of a program that breaks exactly where an input has no spread."""
    wrong = evidence.wrong
    for run in wrong:
        if not run.broken or (run.crashed and run.exception != "ZeroDivisionError"):
            return None
    for field in evidence.package.problem.inputs:
        name = field.name
        if not (field.axes and field.real and all(is_constant(run, name) for run in wrong)):
            continue
        spared = [run for run in evidence.runs if not run.failed and is_constant(run, name)]
        several = [run for run in wrong if len(flatten(run.values[name])) > 1]
        constants = {flatten(run.values[name])[0] for run in several}
        # Rounding may leave a tiny spread, but not in small whole numbers.
        exact = [run for run in spared if flatten(run.values[name])[0] in range(-1000, 1000)]
        if len(constants) > 1 and not exact and _only_deviations_count(evidence, field):
            return Diagnosis(
                "nan-on-constant",
                f"Your program divides by zero or prints NaN when all of {name} is one value. "
                "The spread is then 0, so do not divide by it alone.",
            )
    return None


def _only_deviations_count(evidence: Evidence, field: Field) -> bool:
    """Whether the right answer stays as it is when all of an input moves by the same amount."""
    varied = [run for run in evidence.runs if not is_constant(run, field.name)][:2]
    for run in varied:
        moved = nest([v + 1 for v in flatten(run.values[field.name])], field.shape(run.values))
        answer = right_model(run)(run.values | {field.name: moved})
        if not (isinstance(answer, list) and evidence.near_answer(answer, run)):
            return False
    return bool(varied)
