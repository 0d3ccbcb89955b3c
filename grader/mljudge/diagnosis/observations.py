"""What is true of a submission's outputs when no mistake can be named."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mljudge.diagnosis.evidence import Evidence, Run, as_number
from mljudge.diagnosis.traits import shared
from mljudge.problem import Size
from mljudge.values.words import listed

if TYPE_CHECKING:
    from mljudge.diagnosis.relations import Pair

MOST_RELATIONS = 3
SHORT_INPUT = 60
SMALLEST = "The smallest failing test is"


def observe(evidence: Evidence) -> Iterator[str]:
    """Sentences on the smallest failure, on each named output, and on what the failures share."""
    wrong = evidence.wrong
    if not wrong:
        return
    yield _smallest(evidence, wrong[0])
    crashes = Counter(run.exception[:60] for run in wrong if run.crashed)
    for name, count in crashes.most_common(2) if len(wrong) > 1 else ():
        yield f"It crashes on {_tests(count)}{f' with {name}' * bool(name)}."
    if broken := sum(run.broken and not run.crashed for run in wrong):
        yield f"It prints NaN or an infinity on {_tests(broken)}."
    if not evidence.package.problem.check and any(run.numbers for run in wrong):
        yield from _by_output(evidence)
    yield from shared(evidence)


def _tests(count: int) -> str:
    return f"{count} test{'s' * (count != 1)}"


def _smallest(evidence: Evidence, run: Run) -> str:
    result, fields = run.result, evidence.package.problem.inputs
    is_short = len(result.test.input()) <= SHORT_INPUT
    named = ", ".join(
        f"{f.name} = {run.values[f.name]!r}" for f in fields if is_short or isinstance(f, Size)
    )
    what = (
        f"it crashes with {run.exception[:60]}" if run.crashed and run.exception else result.message
    )
    return f"{SMALLEST} {result.test.name}{named and ', with '}{named}: {what}."


def _by_output(evidence: Evidence) -> Iterator[str]:
    from mljudge.diagnosis.relations import relation

    problem = evidence.package.problem
    pairs, misshapen, unread = _pairs(evidence)
    if unread:
        yield f"The number of values is wrong on {_tests(unread)}."
    for name, count in misshapen.items():
        yield f"{name} has the wrong length on {_tests(count)}."
    wrong = [name for name in pairs if any(pair.wrong.any() for pair in pairs[name])]
    right = [name for name in pairs if name not in wrong and name not in misshapen]
    # A crash or a flood shows no output, so nothing can be said to hold on that test.
    complete = all(len(each) == len(evidence.runs) for each in pairs.values())
    always = "on every test" if complete else "on every test that can be compared"
    if right and wrong:
        differ = f"only {listed(wrong)} differ{'s' * (len(wrong) == 1)}"
        yield f"{listed(right)} {'are' if right[1:] else 'is'} right {always}; {differ}."
    for name in wrong[:MOST_RELATIONS]:
        others = {other: pairs[other] for other in pairs if other != name}
        if words := relation(pairs[name], problem.inputs, others):
            yield f"{always.capitalize()}, {name} {words}."
        elif words := _beginning(pairs[name]):
            yield f"{always.capitalize()}, {words}."


def _pairs(evidence: Evidence) -> tuple[dict[str, list["Pair"]], Counter[str], int]:
    """Each output of each run, how often each has another length, and how many runs fit no form."""
    from mljudge.diagnosis.relations import Pair

    pairs, misshapen, unread = defaultdict(list), Counter[str](), 0
    for run in evidence.runs:
        if not (run.numbers and run.printed):
            unread += bool(run.numbers)
            continue
        start = 0
        for (field, shape, words), right in zip(run.printed, run.outputs):
            got, start = run.numbers[start : start + len(words)], start + len(words)
            if field.metric or field.implied:
                continue
            if shape != right.shape:
                misshapen[field.name] += 1
                continue
            right = right._replace(flat=list(map(as_number, right.flat)))
            pairs[field.name].append(Pair(evidence, run, right, got if run.failed else right.flat))
    return pairs, misshapen, unread


def _beginning(pairs: list["Pair"]) -> str | None:
    """The part of an output that is right on every test, if it is one end of an axis."""
    field, failed = pairs[0].field, [pair.wrong for pair in pairs if pair.wrong.any()]
    for axis in range(len(field.axes)) if len(failed) > 1 else ():

        def part(index: object, axis: int = axis) -> str:
            return f"{field.name}[{':, ' * axis}{index}]"

        places = [(wrong.nonzero()[axis], wrong.shape[axis]) for wrong in failed]
        first = min(int(at.min()) for at, _ in places)
        if first and all(at.min() == length - 1 for at, length in places):
            return f"only the last part, {part(-1)}, is wrong"
        if first and sum(at.min() == first for at, _ in places) > len(places) / 2:
            before = part(f":{first}" if first > 1 else 0)
            return f"{before} is right; {part(first)} is the first that is not"
        if sum(length > 1 for _, length in places) > 1:
            if not any(at.max() for at, _ in places):
                return f"only {part(0)} is wrong"
            if all(at.max() < length - 1 for at, length in places):
                return f"the last part, {part(-1)}, is right, but earlier ones are not"
    return None
