"""Whether a suspect gives what the submission gave, on every test."""

import math
from enum import Enum, auto
from typing import NamedTuple

from mljudge.diagnosis.evidence import Evidence, Run
from mljudge.diagnosis.models import Prediction, Suspect, right_model, shaken

# How Python stops where IEEE arithmetic goes on with NaN or an infinity.
ARITHMETIC = (
    "ZeroDivisionError",
    "OverflowError",
    "FloatingPointError",
    "StatisticsError",
    "ValueError",
)
# Sixteen roundings in double precision, and how far beyond their measured effect a style may be.
DOUBLE_ERROR, NOISE_FACTOR, PROBES = 2.0**-48, 8, 3
# A suspect is dropped, with no probing, if it differs this often before it explains anything.
PATIENCE = 3


class Outcome(Enum):
    """How a prediction compares with one run."""

    SAME = auto()
    BROKEN_ALIKE = auto()
    BROKEN_OTHERWISE = auto()
    # The formula has no value here, or only rounding noise, so programs differ.
    UNDEFINED = auto()
    DIFFERENT = auto()


class Match(NamedTuple):
    """A suspect that no test contradicts.

    `hits` counts the different wrong outputs that it reproduces, and `doubts` the tests on which
    it says nothing or breaks in another way. `shown` is the parameter's value, in words.
    """

    suspect: Suspect
    value: float | None
    hits: int
    doubts: float
    shown: str = ""
    negligible: bool = False


def is_defined(prediction: Prediction) -> bool:
    """Whether a prediction is all finite numbers."""
    return isinstance(prediction, list) and all(map(math.isfinite, prediction))


def compare(evidence: Evidence, run: Run, prediction: Prediction) -> Outcome:
    """How a prediction compares with a run, with no allowance for rounding noise."""
    got = run.numbers
    if isinstance(prediction, list) and is_defined(prediction):
        if run.hidden:
            agree = run.failed or evidence.near_answer(prediction, run)
            wrongly_right = run.failed and not evidence.faults and prediction == run.answer
            return Outcome.SAME if agree and not wrongly_right else Outcome.DIFFERENT
        same = got is not None and evidence.same(got, prediction)
        return Outcome.SAME if same else Outcome.DIFFERENT
    if run.crashed:
        if run.exception == type(prediction).__name__ or not run.result.kept:
            return Outcome.BROKEN_ALIKE
        return Outcome.BROKEN_OTHERWISE if run.exception in ARITHMETIC else Outcome.DIFFERENT
    if not run.broken or got is None:
        return Outcome.UNDEFINED
    if not isinstance(prediction, list):
        return Outcome.BROKEN_OTHERWISE
    pairs = [(got[at], prediction[at]) for at in evidence.misses(got, prediction)]
    finite = [math.isfinite(a) + math.isfinite(b) for a, b in pairs]
    if len(got) != len(prediction) or 2 in finite:
        return Outcome.DIFFERENT
    return Outcome.BROKEN_OTHERWISE if 1 in finite else Outcome.BROKEN_ALIKE


def is_noise(evidence: Evidence, run: Run, suspect: Suspect, value: float | None) -> bool:
    """Whether the order of operations could explain how a run differs from its prediction.

    A wrong formula can be ill-conditioned where the right one is not. Where shaking the input
    moves the right answer too, the test holds a deliberate tie, and that is no noise.
    """
    prediction, got = suspect.predict(run, value), run.numbers
    if not isinstance(prediction, list) or not is_defined(prediction):
        return False
    if run.crashed:
        if run.exception not in ARITHMETIC:
            return False
        got = [math.nan] * len(prediction)
    if got is None or len(got) != len(prediction):
        return False
    left = list(evidence.misses(got, prediction))
    for seed in range(PROBES):
        values = shaken(evidence.package.problem, run.values, DOUBLE_ERROR, seed)
        moved = suspect.model(value)(values)
        if not isinstance(moved, list) or len(moved) != len(prediction):
            return False
        left = [at for at in left if not _covers(evidence, got[at], prediction[at], moved[at])]
        if not left:
            right = right_model(run)(values)
            return isinstance(right, list) and _steady(evidence, right, run)
    return False


def _covers(evidence: Evidence, got: float, predicted: float, moved: float) -> bool:
    noise = NOISE_FACTOR * abs(moved - predicted)
    if not math.isfinite(got):
        return not noise <= max(abs(predicted), evidence.allowance(predicted))
    return abs(got - predicted) <= evidence.allowance(predicted) + noise


def _steady(evidence: Evidence, right: list[float], run: Run) -> bool:
    margin = evidence.rule.margin
    pairs = zip(right, run.answer)
    return len(right) == len(run.answer) and all(abs(a - b) <= 20 * margin(b) for a, b in pairs)


def reproduce(evidence: Evidence, suspect: Suspect, value: float | None = None) -> Match | Run:
    """The match if the suspect accounts for every test, or else a run that it does not."""
    outcomes: dict[Run, Outcome] = {}
    hits: set[tuple[float, ...]] = set()
    breaks = 0
    doubted: list[Run] = []
    wrong = set(evidence.wrong)
    for run in evidence.telling_first:
        outcome = outcomes[run] = compare(evidence, run, suspect.predict(run, value))
        if outcome == Outcome.SAME and run in wrong:
            hits.add(tuple(sorted(map(abs, (run.numbers or [])[:200]))))
        breaks += outcome in (Outcome.BROKEN_ALIKE, Outcome.BROKEN_OTHERWISE)
        if outcome == Outcome.DIFFERENT:
            doubted.append(run)
        while doubted and hits:
            if not is_noise(evidence, doubted[0], suspect, value):
                return doubted[0]
            outcomes[doubted.pop(0)] = Outcome.UNDEFINED
        if len(doubted) > PATIENCE:
            break
    if doubted:
        return doubted[0]
    undefined = [run for run, outcome in outcomes.items() if outcome == Outcome.UNDEFINED]
    # Breaking proves less than a number does: it must be on those tests only, and on most of them.
    if not hits and (wrong.intersection(undefined) or len(wrong) == len(evidence.runs)):
        return evidence.wrong[0]
    if len(hits) + breaks < max(1, len(undefined)):
        return evidence.wrong[0]
    if len(wrong) == 1 and (undefined or not _is_telling(evidence, evidence.wrong[0])):
        return evidence.wrong[0]
    otherwise = list(outcomes.values()).count(Outcome.BROKEN_OTHERWISE)
    return Match(suspect, value, len(hits), len(undefined) + otherwise / 2)


def _is_telling(evidence: Evidence, run: Run) -> bool:
    """Whether one run is enough. A zero, a NaN or one integer is what many mistakes give."""
    got = run.numbers or []
    reals = (
        got[at] for at in evidence.misses(got, run.answer) if isinstance(run.answer[at], float)
    )
    return len({value for value in reals if value and math.isfinite(value)}) > 1
