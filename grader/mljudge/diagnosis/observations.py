"""What is true of a submission's failures when no mistake can be named."""

import math
import re
from collections import Counter
from collections.abc import Iterator

from mljudge.diagnosis.evidence import Evidence, Run
from mljudge.diagnosis.inputs import is_constant
from mljudge.values.fields import Field
from mljudge.values.shapes import flatten

MOST_TRAITS = 2
# Fewer failures than this have much in common by chance.
LEAST_FAILURES = 2
# Errors of fewer allowances than this fit some common factor by chance.
CLEAR_ERROR = 100
# For each measure, in words: its value on a test. A bool is a trait that holds or does not.
Measures = dict[str, float | bool]


def observe(evidence: Evidence) -> Iterator[str]:
    """Sentences on how the outputs are wrong, and on what the failing tests share."""
    wrong = evidence.wrong
    crashes = Counter(r.exception[:60] for r in wrong if r.crashed)
    for name, count in crashes.most_common(2):
        yield f"It crashes on {_tests(count)}{f' with {name}' * bool(name)}."
    printed = [run for run in wrong if run.numbers is not None]
    if odd := [run for run in printed if len(run.numbers or ()) != len(run.answer)]:
        run = odd[0]
        yield (
            f"The number of values is wrong on {_tests(len(odd))}: {run.result.test.name} needs "
            f"{len(run.answer)} and has {len(run.numbers or ())}."
        )
    if broken := sum(run.broken for run in printed):
        yield f"It prints NaN or an infinity on {_tests(broken)}."
    if comparable := [run for run in printed if len(run.numbers or ()) == len(run.answer)]:
        yield from _differences(evidence, comparable)
    passed = [run for run in evidence.runs if not run.failed]
    if passed and len(wrong) >= LEAST_FAILURES:
        yield from _shared(evidence, wrong, passed)


def _tests(count: int) -> str:
    return f"{count} test{'s' * (count != 1)}"


def _differences(evidence: Evidence, runs: list[Run]) -> Iterator[str]:
    count, worst, where = 0, 0.0, (runs[0], 0)
    for run in runs:
        got = run.numbers or []
        for at in evidence.misses(got, run.answer):
            count += 1
            if worst < (error := abs(got[at] - run.answer[at])) < math.inf:
                worst, where = error, (run, at)
    if not worst:
        return
    run, at = where
    total = sum(len(run.answer) for run in runs)
    yield (
        f"{count} of {total} values differ{'s' * (count == 1)} on {_tests(len(runs))}. The worst "
        f"error is {worst:.3g}, at {run.label(at)} of "
        f"{run.result.test.name}: got {(run.numbers or [])[at]:.10g}, "
        f"expected {evidence.rule.show(run.answer[at])}."
    )
    factor = (run.numbers or [])[at] / (run.answer[at] or math.nan)
    clear = worst > CLEAR_ERROR * evidence.allowance(run.answer[at])
    if count < 4:
        return
    if all(evidence.same(sorted(run.numbers or ()), sorted(run.answer)) for run in runs):
        yield "The values are right, but in another order."
    elif all(_repeats_last_row(evidence, run) for run in runs):
        yield "Every row equals the right last row. Copy an array that changes before you keep it."
    elif factor and clear and all(_is_multiple(evidence, run, factor) for run in runs):
        yield f"On those tests, every value is {factor:.4g} times the right one."


def _repeats_last_row(evidence: Evidence, run: Run) -> bool:
    first, *others = evidence.package.problem.outputs
    if others or len(first.axes) < 2:
        return False
    rows = first.shape(run.values)[0]
    return evidence.same(run.numbers or [], run.answer[-(len(run.answer) // rows) :] * rows)


def _is_multiple(evidence: Evidence, run: Run, factor: float) -> bool:
    pairs = zip(run.numbers or (), run.answer)
    slack = 2 * (1 + abs(factor))
    return all(abs(a - factor * b) <= slack * evidence.allowance(b) for a, b in pairs)


def _shared(evidence: Evidence, wrong: list[Run], passed: list[Run]) -> Iterator[str]:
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
            if count <= len(passed) / 4 and chance < 0.01:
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
    for field in fields:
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
