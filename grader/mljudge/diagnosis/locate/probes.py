"""Small inputs that are not secret, on which a submission is traced and its edits are tried."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random

from mljudge.errors import PackageError, UserError
from mljudge.packages.native.package import Package
from mljudge.problem import Size, Values
from mljudge.results import Test
from mljudge.values.fields import BadInput, Field
from mljudge.values.outputs import answer_text
from mljudge.values.shapes import flatten, nest
from mljudge.values.text import write
from mljudge.values.words import number

MOST_BYTES = 60_000
SMALL_BYTES = 6_000
REDRAWN = 6
BLUR = 0.001


class Probe:
    """A test. It is `generic` if its reals are unrelated, so that no two results agree by chance."""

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

    def blurred(self, redraw: bool = False) -> "Probe | None":
        """This input with many digits in its reals. Unless they are drawn anew, ties stay ties."""
        package, values, rng = self.package, dict(self.values), Random(self.input)
        fields, moved = package.problem.inputs, dict[float, float]()

        def blur(entry: float) -> float:
            near = float(f"{entry * (1 - BLUR * rng.random()):.12g}")
            return near if redraw else moved.setdefault(entry, near)

        for field in (field for field in fields if field.real):
            flat = field.draw(rng, values, None, None) if redraw else flatten(values[field.name])
            for entries in list(map(blur, flat)), flat:
                if _fits(fields, field, values, entries):
                    break
        if values == self.values:
            return None
        with suppress(UserError, PackageError):
            data = write(fields, values)
            truth = package.solution().outputs(package.parse(data))
            answer = answer_text(package.problem.rule, values, truth)
            return Probe(package, Test("", "", data, answer), redraw)
        return None


def _fits(fields: list[Field], field: Field, values: Values, entries: list[float]) -> bool:
    """Give a field these entries, if the input stays valid."""
    tried = {**values, field.name: nest(entries, field.shape(values))}
    try:
        for later in fields[fields.index(field) :]:
            if later is field or later.require:
                later.check(flatten(tried[later.name]), tried)
    except BadInput:
        return False
    values.update(tried)
    return True


def size_of(test: Test) -> int:
    """The bytes in a test's input and answer."""
    parts = test.input_data, test.answer_data
    return sum(len(part) if isinstance(part, bytes) else os.path.getsize(part) for part in parts)


def probes_from(package: Package, tests: Sequence[Test]) -> tuple[list[Probe], list[Test]]:
    """The probes to try first, the most telling first, and the larger tests that could serve."""
    ordered = [test for test in sorted(tests, key=size_of) if size_of(test) <= MOST_BYTES]
    count = max(sum(size_of(test) <= SMALL_BYTES for test in ordered), REDRAWN)
    small = [Probe(package, test) for test in ordered[: min(count, 40)]]
    small.sort(key=_bluntness)
    redrawn = filter(None, (probe.blurred(redraw=True) for probe in small[:REDRAWN]))
    return [*redrawn, *small], ordered[len(small) :][:20]


def _bluntness(probe: Probe) -> float:
    """A length of 1 hides a wrong axis or index, and equal lengths hide a transpose."""
    sizes = list(probe.sizes.values())
    words = len(probe.input.split()) + len(probe.answer.split()) + 30
    return float(words * 2.5 ** sizes.count(1) * 1.3 ** (len(sizes) - len(set(sizes))))
