"""What the failing tests have in common, and the passed ones lack."""

import math
import re
from collections.abc import Iterator

from mljudge.diagnosis.evidence import Evidence, Run
from mljudge.diagnosis.inputs import is_constant
from mljudge.values.fields import Field
from mljudge.values.shapes import flatten

MOST_TRAITS = 2
# Fewer failures than this have much in common by chance. And where few tests pass, it is they that
# are special: they are too plain to show the fault.
LEAST_FAILURES, LEAST_PASSES = 2, 5
CHANCE = 0.05  # That any of the measures sets the failures apart by accident.
# For each measure, in words: its value on a test. A bool is a trait that holds or does not.
Measures = dict[str, float | bool]


def shared(evidence: Evidence) -> Iterator[str]:
    """Sentences on what sets the failing tests apart, if anything does."""
    wrong, passed = evidence.wrong, [run for run in evidence.runs if not run.failed]
    if len(wrong) < LEAST_FAILURES or len(passed) < max(LEAST_PASSES, len(wrong) / 2):
        return
    groups = {run.result.test.group for run in wrong}
    if len(groups) == 1 and any(run.result.test.group not in groups for run in passed):
        yield f"Every failing test is in the group '{min(groups)}'."
    families = dict.fromkeys(_family(run) for run in wrong)
    if len(families) <= min(3, len(wrong) - 1) and families.keys().isdisjoint(map(_family, passed)):
        yield f"It fails all the tests named {' or '.join(families)}, and no others."

    fields = evidence.package.problem.inputs
    failing, passing = ([_measures(fields, run) for run in runs] for runs in (wrong, passed))
    traits = []
    for name in failing[0]:
        others = [measures[name] for measures in passing]
        for count, trait in _traits(name, [measures[name] for measures in failing], others):
            # Were the failures chosen at random, this is about the chance that all have the trait.
            chance = math.comb(count + len(wrong), count) / math.comb(
                len(evidence.runs), len(wrong)
            )
            if count <= len(passed) / 4 and chance * len(failing[0]) < CHANCE:
                traits.append((count, trait))
    traits.sort(key=lambda trait: trait[0])
    for count, trait in traits[:MOST_TRAITS]:
        if count <= 2 * traits[0][0]:
            share = f"only {count}" if count else "none"
            yield f"In every failing test, {trait}. That holds in {share} of the passed tests."


def _family(run: Run) -> str:
    return re.sub(r"^\d+-", "", run.result.test.name)


def _measures(fields: list[Field], run: Run) -> Measures:
    measures: Measures = {}
    for field in (field for field in fields if not field.text):
        name, entries = field.name, flatten(run.values[field.name]) or [0]
        low, high = min(entries), max(entries)
        if not field.axes:
            measures[name] = low
            if field.integer:
                measures[f"{name} is odd"], measures[f"{name} is even"] = low % 2 == 1, low % 2 == 0
            continue
        largest = max(-low, high)
        measures |= {
            f"all of {name} is one value": is_constant(run, name),
            f"{name} has a negative value": low < 0,
            f"{name} has no negative value": low >= 0,
            f"{name} has no positive value": high <= 0,
            f"{name} holds a zero": 0 in entries,
            f"{name} has a repeated value": len(set(entries)) < len(entries),
            f"the largest size of a value in {name}": largest,
            f"the range of {name} (greatest minus least)": high - low,
            f"the range of {name} as a share of its largest value": (high - low) / (largest or 1),
        }
    return measures


def _traits(name: str, failing: list[float], passing: list[float]) -> Iterator[tuple[int, str]]:
    """Each trait that all failing tests have, after the number of passed tests that have it."""
    low, high = min(failing), max(failing)
    if isinstance(low, bool):
        if low:
            yield int(sum(passing)), name
    elif low == high:
        yield passing.count(low), f"{name} is {low:.10g}"
    else:
        low, high = _outwards(low, -1), _outwards(high, +1)
        yield sum(value >= low for value in passing), f"{name} is at least {low:.10g}"
        yield sum(value <= high for value in passing), f"{name} is at most {high:.10g}"


def _outwards(bound: float, direction: int) -> float:
    """A real bound cut to two digits, so that it still holds."""
    if isinstance(bound, int) or abs(bound) < 1e-290:
        return bound
    unit = 10.0 ** (math.floor(math.log10(abs(bound))) - 1)
    return direction * math.ceil(direction * bound / unit - 1e-9) * unit
