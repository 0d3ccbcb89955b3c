"""Right numbers in the wrong form, and the line that prints them properly."""

import math
import re
from collections.abc import Callable

from mljudge.diagnosis.evidence import Evidence, Run
from mljudge.diagnosis.models import Prediction
from mljudge.languages import Language
from mljudge.languages.python_io import spec_of
from mljudge.problem import Problem
from mljudge.results import Diagnosis
from mljudge.runner import Source
from mljudge.values.rules import Rounded

Meant = Callable[[Run], Prediction]

_FAULTS = {
    "bom": "Your output starts with a byte order mark. Write plain UTF-8, not utf-8-sig.",
    "utf-16": "Your output is UTF-16, as PowerShell's > writes it. Write plain UTF-8.",
    "prompt": "The prompt in input(...) is printed too. Call input() with no argument.",
    "extra-text": "Your output holds more than the answer. Send labels and debugging to stderr.",
    "not-numbers": "Your output holds text that is not a real number.",
    "no-separator": "Your values run together. Put a space or a line break between them.",
    "numpy-scalars": "Each value is printed as np.float64(...).",
    "tensor": "You print a tensor, with its name, brackets and commas.",
    "numpy-array": "You print a NumPy array, with its brackets.",
    "list": "You print a list, with its brackets.",
    "commas": "Only spaces or line breaks may stand between values, not commas.",
    "decimal-commas": "You print decimal commas. Use a decimal point.",
    "unrounded": "Your values are not rounded to {decimals} decimals.",
    "truncated": "Your values are cut off after {decimals} decimals. Round them instead.",
    "too-few-decimals": "You print too few decimals: the statement asks for {decimals}.",
    "too-few-digits": "You print too few digits to stay within the tolerance.",
}
_CURED_BY_REMOVAL = ("bom", "utf-16", "prompt", "extra-text")


def printing_line(problem: Problem, language: Language) -> str:
    """A line that prints the first real output properly, or one row of it."""
    field = next((field for field in problem.outputs if field.real), problem.outputs[0])
    spec = spec_of(problem, field) or problem.rule.spec
    name = "row" if len(field.axes) > 1 else field.name
    line = language.print_lines[bool(field.axes)]
    return line.replace("SPEC", language.number_format(spec)).replace("NAME", name)


def faults_of(evidence: Evidence, source: Source, meant: Meant | None) -> list[str]:
    """The ids of the faults of form. `meant` gives the numbers that a run tried to print."""
    faults = list(evidence.faults)
    if "extra-text" in faults and _prints_prompt(evidence, source):
        faults[faults.index("extra-text")] = "prompt"
    digits, rule = evidence.digits, evidence.rule
    failed = [r for r in evidence.runs if r.failed and len(r.numbers or ()) == len(r.answer)]
    blurred = meant and any(_is_blurred(evidence, r.numbers or [], meant(r)) for r in failed)
    if not isinstance(rule, Rounded):
        return faults + ["too-few-digits"] * bool(blurred)
    if not set(faults) <= set(_CURED_BY_REMOVAL):
        return faults  # The line that cures these sets the decimals too.
    if blurred or (meant and digits and digits.decimals < rule.decimals):
        faults.append("too-few-decimals")
    elif any(_is_unrounded(rule, run.numbers or []) for run in failed):
        faults.append("unrounded")
    return faults


def _is_blurred(evidence: Evidence, got: list[float], meant: Prediction) -> bool:
    # Short numbers may be exact, so digits are too few only where one is seen to be lost.
    pairs = zip(got, meant if isinstance(meant, list) else [])
    margin = evidence.rule.margin
    least = margin(0.0)
    gaps = ((abs(a - b), b) for a, b in pairs if abs(a - b) > least)
    sizes = ((margin(b), gap, evidence.rounding(b)) for gap, b in gaps)
    return any(
        allowed < gap <= 1.1 * step and step > 1.02 * allowed for allowed, gap, step in sizes
    )


def _is_unrounded(rule: Rounded, numbers: list[float]) -> bool:
    small = (value for value in numbers if abs(value) < 1e9)
    return not all(rule.accepts(value, round(value, rule.decimals)) for value in small)


def _prints_prompt(evidence: Evidence, source: Source) -> bool:
    prompts = re.findall(rb"""\binput\(\s*f?["']([^"'\\{]+)""", source.code)[:20]
    output = next(run for run in evidence.runs if run.failed).result.execution.stdout
    return any(prompt in output[:10_000] for prompt in prompts)


def is_truncated(evidence: Evidence) -> bool:
    """Whether every number is the true one cut off, towards zero or downwards."""
    rule = evidence.rule
    if not isinstance(rule, Rounded):
        return False
    scale = 10**rule.decimals
    cuts: list[Callable[[float], int]] = [math.trunc, math.floor]
    for run in evidence.telling_first:
        if run.hidden:
            continue
        if run.broken or run.numbers is None or len(run.numbers) != len(run.answer):
            return False
        for got, true in zip(run.numbers, run.truth):
            ends = true * scale - 0.02, true * scale + 0.02
            cuts = [c for c in cuts if any(abs(c(end) - got * scale) < 0.02 for end in ends)]
            if not cuts:
                return False
    # One number that is a unit too small has many other explanations.
    return len({abs(value) for run in evidence.wrong for value in run.numbers or ()}) > 2


def without_extra_numbers(evidence: Evidence) -> Evidence | None:
    """The evidence cut to the answer, if more numbers always stand before it or always after."""
    results = [run.result for run in evidence.runs]
    if sum(result.kept for result in results) < 2 or not all(run.failed for run in evidence.runs):
        return None
    for end in "last", "first":
        cut = Evidence(evidence.package, results, end)
        # The count comes first, because it is known without reading every output.
        if all(run.hidden or run.numbers for run in cut.runs) and not cut.wrong:
            return cut
    return None


def findings(evidence: Evidence, source: Source, faults: list[str]) -> list[Diagnosis]:
    """What to tell the learner of each fault. The last ends with the line that prints properly."""
    problem = evidence.package.problem
    decimals = str(getattr(problem.rule, "decimals", ""))
    found = [Diagnosis(fault, _FAULTS[fault].replace("{decimals}", decimals)) for fault in faults]
    if found:
        line = printing_line(problem, source.language)
        what = "each row" if re.search(r"\brow\b", line) else "the values"
        message = f"{found[-1].message} Print {what} like this:\n    {line}"
        found[-1] = found[-1]._replace(message=message)
    return found
