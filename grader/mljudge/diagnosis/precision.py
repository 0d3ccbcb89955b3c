"""Mistakes that lose digits. They do not reproduce exactly, so their errors' size tells them.

Each has a profile: how large an error it makes on each test. A submission fits a profile if no
error is far larger, and most are not far smaller.
"""

import math
from array import array
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from mljudge.diagnosis.evidence import Evidence, Run
from mljudge.diagnosis.models import Model, Prediction, Suspect, mapped, right_model, shaken
from mljudge.diagnosis.reproduction import ARITHMETIC, DOUBLE_ERROR, Match, is_defined, reproduce
from mljudge.problem import Mistake
from mljudge.results import Diagnosis

SINGLE_ID = "float32"
SINGLE_MESSAGE = (
    "You likely compute in single precision (float32), which keeps only 7 digits. "
    "Use double precision throughout."
)
SINGLE_ERROR = 2.0**-24
# How many times the profile's error one error may be, and the range that the median lies in.
FAR, TYPICAL = 40, (1 / 4, 6)
PROBES = 4
# Moving the input cannot show the rounding of a value on the way, such as a mean. So a rare test
# may have an error that the profile lacks, if it is under this part of the outputs' size.
ALIKE_PER_STRAY, STRAY_SHARE = 10, 100
# The input that a profile is measured on, smallest tests first.
SAMPLE_BYTES = 60_000


class Errors(NamedTuple):
    """On one test: the submission's error, the error that the mistake makes, a function that
    gives other such errors by seed, the least error that shows, and the size of the outputs."""

    made: float
    usual: float
    other: Callable[[int], float]
    visible: float
    scale: float


Profile = Callable[[Run], Errors | None]


def single_precision(evidence: Evidence) -> Diagnosis:
    """The diagnosis of single precision, in the package's own words if it has any."""
    own = (m for m in evidence.package.mistakes if m.id == SINGLE_ID)
    return next((Diagnosis(m.id, m.message) for m in own), Diagnosis(SINGLE_ID, SINGLE_MESSAGE))


def distance(evidence: Evidence, a: Prediction | None, b: Prediction) -> float:
    """The largest difference between two outputs, in the rule's margins."""
    if not (isinstance(a, list) and isinstance(b, list) and len(a) == len(b)):
        return math.inf
    if not (is_defined(a) and is_defined(b)):
        return math.inf
    margin = evidence.rule.margin
    return max((abs(x - y) / (margin(y) or 1e-300) for x, y in zip(a, b) if x != y), default=0.0)


def _errors(
    evidence: Evidence, run: Run, exact: Prediction, usual: float, other: Callable[[int], float]
) -> Errors | None:
    if not isinstance(exact, list) or not is_defined(exact) or not exact:
        return None
    margin = evidence.rule.margin
    ends = min(exact, key=abs), max(exact, key=abs)
    visible = max(evidence.rounding(value) / (margin(value) or 1e-300) for value in ends)
    scale = abs(ends[1]) / (margin(ends[1]) or 1e-300)
    made = distance(evidence, run.numbers, exact)
    return Errors(made, usual, other, visible if evidence.digits else 1.0, scale)


def single_profile(evidence: Evidence, model: Model | None = None) -> Profile:
    """The errors of single precision, in the right formula or in another."""
    problem = evidence.package.problem

    def profile(run: Run) -> Errors | None:
        solve = model or right_model(run)
        exact = solve(run.values)
        narrowed = solve(mapped(problem, run.values, _narrow))
        if isinstance(narrowed, list):
            narrowed = array("f", narrowed).tolist()

        def other(seed: int) -> float:
            moved = solve(shaken(problem, run.values, 2 * SINGLE_ERROR, seed))
            return distance(evidence, moved, exact)

        return _errors(evidence, run, exact, distance(evidence, narrowed, exact), other)

    return profile


def _narrow(value: float) -> float:
    return array("f", [value])[0]


def mistake_profile(evidence: Evidence, mistake: Mistake) -> Profile:
    """The errors of one of the package's precision mistakes."""
    suspect = Suspect(evidence.package, mistake)
    value = mistake.parameter and mistake.parameter.example

    def profile(run: Run) -> Errors | None:
        right = right_model(run)
        exact = right(run.values)

        def other(seed: int) -> float:
            values = shaken(evidence.package.problem, run.values, DOUBLE_ERROR, seed)
            return distance(evidence, suspect.model(value)(values), right(values))

        usual = distance(evidence, suspect.predict(run, value), exact)
        if 1 / FAR < usual < math.inf:
            # Cancellation leaves a few bits, so one draw of its error may be small by luck.
            usual = (usual + other(0) + other(1)) / 3
        return _errors(evidence, run, exact, usual, other)

    return profile


def fits(evidence: Evidence, profile: Profile) -> bool:
    """Whether the errors are of the profile's size, on the small tests and the smallest failure."""
    runs = [run for run in evidence.telling_first if not run.hidden]
    totals = accumulate(run.size for run in runs)
    sample = [run for run, total in zip(runs, totals) if total <= SAMPLE_BYTES]
    large = [run for run in evidence.wrong[:1] if run not in sample]
    if sample and not fits_on(evidence, profile, sample):
        return False
    return fits_on(evidence, profile, sample + large) if large else bool(sample)


def fits_on(evidence: Evidence, profile: Profile, runs: list[Run]) -> bool:
    """Whether the errors on some runs are of the profile's size."""
    alike = unlike = strays = 0
    ratios = []
    for run in runs:
        if run.crashed and run.exception not in ARITHMETIC:
            return False
        if (errors := profile(run)) is None:
            continue
        made, bound = errors.made, errors.usual
        for seed in range(PROBES + 1):
            # An error as large as the outputs may as well end in NaN.
            if made <= max(1.0, errors.visible) + FAR * bound or FAR * bound > errors.scale > 1:
                break
            if seed == PROBES:
                if not made < errors.scale / STRAY_SHARE:
                    return False
                strays += 1
                break
            bound = max(bound, errors.other(seed))
        if errors.usual > 3 * errors.visible:
            close = made > errors.visible and made * FAR >= min(errors.usual, errors.scale)
            alike += close
            unlike += not close
            if errors.usual < errors.scale / 20:
                ratios.append(made / errors.usual)
    if len(ratios) < 2 or alike < 3 * unlike or alike < ALIKE_PER_STRAY * strays:
        return False
    ratios.sort()
    return TYPICAL[0] <= ratios[(len(ratios) - 1) // 2] and ratios[len(ratios) // 2] <= TYPICAL[1]


def diagnose(evidence: Evidence) -> Diagnosis | None:
    """The precision mistake that alone fits the errors."""
    found = []
    for mistake in evidence.package.known_mistakes:
        if mistake.kind == "precision" and not mistake.verdict:
            value = mistake.parameter and mistake.parameter.example
            exact = reproduce(evidence, Suspect(evidence.package, mistake), value)
            if isinstance(exact, Match):
                return Diagnosis(mistake.id, mistake.message)
            if mistake.id != SINGLE_ID and fits(evidence, mistake_profile(evidence, mistake)):
                found.append(Diagnosis(mistake.id, mistake.message))
    if fits(evidence, single_profile(evidence)):
        found.append(single_precision(evidence))
    return found[0] if len(found) == 1 else None
