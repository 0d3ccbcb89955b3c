"""Small inputs that are not secret, on which a submission is traced and its edits are tried."""

import math
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from random import Random
from typing import Any

from mljudge.errors import PackageError, UserError
from mljudge.packages.native.package import Package
from mljudge.problem import SAMPLE, Size, Values
from mljudge.results import Test
from mljudge.values.fields import BadInput, Field
from mljudge.values.outputs import answer_text
from mljudge.values.shapes import flatten, nest
from mljudge.values.text import write
from mljudge.values.words import number

MOST_BYTES = 60_000
SMALL_BYTES = 6_000
MOST_SMALL = 60
RANGES, ATTEMPTS = [(2, 3), (2, 3), (3, 2), (2, 3), (2, 4), (3, 3), (2, 5), (2, 7)], 6
BLUR = 0.001


class Probe:
    """A test. It is `generic` if it was drawn at random, so that no results agree by design."""

    def __init__(self, package: Package, test: Test, generic: bool = False) -> None:
        self.package, self.generic = package, generic
        self.input, self.answer = test.input(), test.answer()
        self.test = test._replace(input_data=self.input, answer_data=self.answer)
        self._words = self.answer.split()

    @cached_property
    def values(self) -> Values:
        """The input."""
        return self.package.parse(self.input)

    @cached_property
    def sizes(self) -> dict[str, int]:
        """The input's sizes, by name."""
        fields = self.package.problem.inputs
        return {field.name: self.values[field.name] for field in fields if isinstance(field, Size)}

    def accepts(self, output: bytes | None) -> bool:
        """Whether an output is right. None stands for a run that did not end well."""
        checker = self.package.checker
        if output is None or (checker.unique and next(self.misses(output), None) is not None):
            return False
        return checker.judge(lambda: self.values, self.answer, output).accepted

    def misses(self, output: bytes) -> Iterator[int]:
        """The positions of the answer's words that an output does not have in their places."""
        words, accepts = output.split(), self.package.problem.rule.accepts
        for at, (got, wanted) in enumerate(zip(words, self._words)):
            if got != wanted and not accepts(number(got), number(wanted)):
                yield at
        yield from range(len(words), len(self._words))

    def error(self, output: bytes | None) -> float:
        """The worst relative error of an output, or 1 if it is not even comparable."""
        words, worst = (output or b"").split(), 0.0
        for at in self.misses(output or b""):
            got, wanted = number(words[at] if at < len(words) else b""), number(self._words[at])
            worst = max(worst, min(1.0, abs(got - wanted) / (abs(wanted) or 1)))
        return worst or 1.0

    def blurred(self) -> "Probe | None":
        """This input with many digits in its reals. Zeros stay zeros, and ties stay ties."""
        fields, rng = self.package.problem.inputs, Random(self.input)
        values, blur = dict(self.values), cache(partial(_blur, rng))
        for field in (field for field in fields if field.real):
            _set(field, values, list(map(blur, flatten(values[field.name]))))
        return _probe(self.package, values, generic=False)


def _blur(rng: Random, entry: float) -> float:
    return float(f"{entry * (1 - BLUR * rng.random()):.12g}")


def _set(field: Field, values: Values, entries: list[Any]) -> bool:
    """Give a field these entries, if they are valid."""
    tried = {**values, field.name: nest(entries, field.shape(values))}
    try:
        field.check(entries, tried)
    except BadInput:
        return False
    values.update(tried)
    return True


def _probe(package: Package, values: Values, generic: bool) -> Probe | None:
    with suppress(UserError, PackageError):
        data = write(package.problem.inputs, values)
        truth = package.solution().outputs(package.parse(data))
        answer = answer_text(package.problem.rule, values, truth)
        return Probe(package, Test("", SAMPLE, data, answer), generic)
    return None


def _tiny(package: Package, rng: Random, smallest: int, spread: int) -> Values | None:
    """An input whose sizes and counts are among `spread` small numbers, if it is valid."""
    values: Values = {}
    for field in package.problem.inputs:
        wish = None
        if field.integer and not field.axes:
            least = max(field.bounds(values)[0], smallest if isinstance(field, Size) else 1)
            wish = least, least + spread - 1
        for _ in range(ATTEMPTS):
            flat = field.draw(rng, values, wish, None)
            blurred = [_blur(rng, entry) for entry in flat] if field.real else flat
            if _set(field, values, blurred) or _set(field, values, flat):
                break
        else:
            return None
    return values


def _drawn(package: Package) -> Iterator[Probe]:
    """For each range of sizes, the least blunt of several tiny inputs, from a fixed seed."""
    rng = Random(package.problem.title)
    for smallest, spread in RANGES:
        found = []
        for _ in range(ATTEMPTS):
            with suppress(BadInput):
                found.append(_tiny(package, rng, smallest, spread))
        best = min(filter(None, found), key=partial(_bluntness, package), default=None)
        if probe := best and _probe(package, best, generic=True):
            yield probe


def is_scored(package: Package) -> bool:
    """Whether a right answer may be quite unlike the reference's, and be reached in any way."""
    return bool(package.problem.check or any(field.metric for field in package.problem.outputs))


def size_of(test: Test) -> int:
    """The bytes in a test's input and answer."""
    parts = test.input_data, test.answer_data
    return sum(len(part) if isinstance(part, bytes) else os.path.getsize(part) for part in parts)


def probes_from(package: Package, tests: Sequence[Test]) -> tuple[list[Probe], list[Test]]:
    """The probes to try first, the most telling first, and the larger tests that could serve."""
    ordered = [test for test in sorted(tests, key=size_of) if size_of(test) <= MOST_BYTES]
    small = [Probe(package, test) for test in ordered if size_of(test) <= SMALL_BYTES][:MOST_SMALL]
    small.sort(key=lambda probe: _bluntness(package, probe.values))
    # Where answers are scored, only the setter's inputs are known to be fair.
    return [*([] if is_scored(package) else _drawn(package)), *small], ordered[len(small) :][
        :MOST_SMALL
    ]


def _bluntness(package: Package, values: Values) -> float:
    """A length of 1 or 2 hides a wrong axis or index, and equal lengths hide a transpose."""
    fields = package.problem.inputs + package.problem.outputs * package.checker.fixed
    sizes = [values[field.name] for field in package.problem.inputs if isinstance(field, Size)]
    entries = 30 + sum(math.prod(field.shape(values)) for field in fields)
    repeats = sizes.count(2) + len(sizes) - len(set(sizes))
    return float(entries * 2.5 ** sizes.count(1) * 1.3**repeats)
