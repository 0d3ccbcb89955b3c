"""Find the value of a mistake's parameter from the submission's outputs."""

import math

from mljudge.diagnosis.evidence import Evidence, Run
from mljudge.diagnosis.models import Suspect
from mljudge.diagnosis.reproduction import Match, is_defined, reproduce
from mljudge.problem import Parameter

GRID_STEPS, HALVINGS = 11, 60
# One free value can be bent to fit a test or two.
HITS_FOR_ANY_VALUE = 3


def written(value: float) -> str:
    """A number as a person writes it: 1e-6, 2.5e-8, 0.01, 0.999."""
    if 1e-3 < value < 1e6:
        return f"{value:.12g}"
    mantissa, exponent = f"{value:.11e}".split("e")
    return f"{float(mantissa):.12g}e{int(exponent)}"


def simplest(low: float, high: float) -> float:
    """The shortest decimal near the middle of a range, on a logarithmic scale."""
    middle = math.sqrt(low) * math.sqrt(high)
    reach = (high / low) ** 0.4
    choices = [f"1e{round(math.log10(middle))}", *(f"{middle:.{n}e}" for n in range(15))]
    return next((v for v in map(float, choices) if middle / reach <= v <= middle * reach), middle)


def search(
    evidence: Evidence, suspect: Suspect, parameter: Parameter, guide: Run | None = None
) -> tuple[float, Match | Run]:
    """The value that comes closest to reproducing every test, and how it fares."""
    guide = guide or next((run for run in evidence.wrong if run.numbers and not run.broken), None)
    low, high = _bracket(evidence, suspect, parameter, guide)
    for _ in range(HALVINGS):
        value = simplest(low, high)
        result = reproduce(evidence, suspect, value)
        if isinstance(result, Match):
            break
        if _helps(evidence, suspect, result, value, low):
            high = value
        elif _helps(evidence, suspect, result, value, high):
            low = value
        else:
            break
    return value, result


def fit(evidence: Evidence, suspect: Suspect, parameter: Parameter) -> Match | None:
    """The match with the parameter's value put in words, if any value reproduces every test."""
    value, match = search(evidence, suspect, parameter)
    if isinstance(match, Run) and len(suspect.mistakes) == 1:
        # Zero lies outside every range, and may divide by zero where no small value does.
        if isinstance(zero := reproduce(evidence, suspect, 0.0), Match):
            return zero._replace(shown="0")
        # The smallest test may be too blunt to bracket the value.
        value, match = search(evidence, suspect, parameter, match)
    if not isinstance(match, Match):
        return None

    def fits(other: float) -> bool:
        return other == value or isinstance(reproduce(evidence, suspect, other), Match)

    power = float(f"1e{round(math.log10(value))}")
    shorter = [power, *(float(f"{value:.{n}e}") for n in range(17))]
    value = next(filter(fits, dict.fromkeys(shorter)))
    match = match._replace(value=value)
    if fits(parameter.low / 1e6):
        # From above, because a value is refuted sooner than it is confirmed.
        bound = 10.0 ** math.ceil(math.log10(parameter.high))
        while bound / 10 > value * 1.01 and not fits(bound / 10):
            bound /= 10
        shown = f"0, or too small to tell from 0 (under {written(bound)})"
        return match._replace(shown=shown, negligible=True)
    shown = written(value)
    digits = len(shown.partition("e")[0].replace(".", "").strip("0"))
    step = 10.0 ** (math.floor(math.log10(value) + 1e-9) - max(digits, 2) + 1)
    loose = fits(value + step) or fits(value - step)
    if match.hits < HITS_FOR_ANY_VALUE and (loose or value != power):
        return None
    if loose and (fits(value * 3) or fits(value / 3)):
        return match._replace(shown=f"very roughly {shown}")
    return match._replace(shown=f"about {shown}" if loose else shown)


def _bracket(
    evidence: Evidence, suspect: Suspect, parameter: Parameter, run: Run | None
) -> tuple[float, float]:
    """The part of the range that comes closest on one output. Outputs need not be monotonic in the
    parameter over all of its range."""
    low, high = parameter.low, parameter.high
    grid = [low * (high / low) ** (step / GRID_STEPS) for step in range(GRID_STEPS + 1)]
    if run is None:
        return low, high
    errors = [max(map(abs, _errors(evidence, suspect, run, v)), default=math.inf) for v in grid]
    best = [at for at, error in enumerate(errors) if error <= min(errors) + 1]
    return grid[max(best[0] - 1, 0)], grid[min(best[-1] + 1, GRID_STEPS)]


def _errors(evidence: Evidence, suspect: Suspect, run: Run, value: float) -> list[float]:
    """Each predicted number's distance from the printed one, in allowances."""
    prediction, got = suspect.predict(run, value), run.numbers or []
    if run.broken or not isinstance(prediction, list) or len(prediction) != len(got):
        return []
    if not is_defined(prediction):
        return []
    return [(a - b) / (evidence.allowance(b) or 1e-300) for a, b in zip(prediction, got)]


def _helps(evidence: Evidence, suspect: Suspect, run: Run, value: float, end: float) -> bool:
    """Whether the worst number of a run is reproduced somewhere between a value and an end."""
    here = _errors(evidence, suspect, run, value)
    there = _errors(evidence, suspect, run, end) if here else []
    if not there:
        return bool(here) and max(map(abs, here)) > 1
    at = max(range(len(here)), key=lambda at: abs(here[at]))
    return abs(here[at]) > 1 and there[at] * math.copysign(1, here[at]) <= 1
