"""What a package's problem.py and mistakes.py declare. They import everything from here."""

import keyword
import math
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from mljudge.checker import Rounded, Tolerance
from mljudge.results import MIB, Limits, Verdict
from mljudge.schema import (
    OPEN,
    Field,
    Int,
    Ints,
    Partition,
    Permutations,
    Probabilities,
    Real,
    Reals,
    Size,
)

__all__ = [
    "MIB",
    "OPEN",
    "Case",
    "Group",
    "Int",
    "Ints",
    "Largest",
    "Limits",
    "LowerBounds",
    "Mistake",
    "Parameter",
    "Partition",
    "Permutations",
    "Probabilities",
    "Problem",
    "Real",
    "Reals",
    "Rounded",
    "Size",
    "Smallest",
    "Tolerance",
    "UpperBounds",
    "Verdict",
]

SAMPLE = "sample"
RESERVED = (
    "rng",
    "earlier",
    "np",
    "stream",
    "read",
    "show",
    "solve",
    "main",
    "int",
    "float",
    "len",
)
Values = dict[str, Any]


class Case:
    """A family of `count` tests. Each keyword says how to draw the field of that name.

    A number fills the field, a tuple is the range to draw from, a list is the value itself, and a
    function returns the value, nested or flat. The function's parameters are filled by name: `rng`
    is a seeded `random.Random`, `earlier` is a dict of the fields drawn so far, and any other is
    one of those fields. Fields that are not named draw from their typical range.
    """

    sizes_at: Literal["low", "high"] | None = None
    values_at: Literal["low", "high"] | None = None

    def __init__(self, name: str, count: int = 1, /, **fields: Any) -> None:
        self.name, self.count, self.fields = name, count, fields


class _BoundCase(Case):
    def __init__(self, count: int = 1, /, **fields: Any) -> None:
        name = re.sub(r"\B(?=[A-Z])", "-", type(self).__name__).lower()
        super().__init__(name, count, **fields)


class Smallest(_BoundCase):
    """Every size at its least."""

    sizes_at = "low"


class Largest(_BoundCase):
    """Every size at its greatest."""

    sizes_at = "high"


class LowerBounds(_BoundCase):
    """Every single number but the sizes, and one entry of each array, at its lower bound."""

    values_at = "low"


class UpperBounds(_BoundCase):
    """Every single number but the sizes, and one entry of each array, at its upper bound."""

    values_at = "high"


class Group(NamedTuple):
    """Tests that earn `points` together. The first group is "sample", and is public."""

    name: str
    points: int
    cases: list[Case]


class Problem(NamedTuple):
    """One declaration. `order` places the problem in the course."""

    title: str
    topic: str
    inputs: list[Field]
    outputs: list[Field]
    groups: list[Group]
    rule: Rounded | Tolerance = Tolerance()
    limits: Limits = Limits()
    order: int = 1000

    def plan(self) -> Iterator[tuple[str, Group, Case]]:
        """Each stored test's name, group and case, in test order."""
        number = 0
        for group in self.groups:
            for case in group.cases:
                for _ in range(case.count):
                    number += 1
                    yield f"{number:03}-{case.name}", group, case

    def faults(self) -> Iterator[str]:
        """What is wrong with the declaration itself."""
        if not (self.inputs and self.outputs):
            yield "it needs at least one input and one output"
        if len(self.groups) < 2 or self.groups[0].name != SAMPLE:
            yield f"it needs a first group named '{SAMPLE}', and at least one other"
        if len({group.name for group in self.groups}) < len(self.groups):
            yield "two groups have the same name"
        yield from self._field_faults()
        inputs = {field.name for field in self.inputs}
        for group in self.groups:
            if not any(case.count > 0 for case in group.cases):
                yield f"group '{group.name}' has no tests"
            for case in group.cases:
                if not (case.name.isascii() and case.name.replace("-", "_").isidentifier()):
                    yield f"case '{case.name}' must be named with letters, digits and hyphens"
                for name in case.fields.keys() - inputs:
                    yield f"case '{case.name}' sets '{name}', which is not an input"

    def _field_faults(self) -> Iterator[str]:
        known: list[str] = []
        for field in self.inputs + self.outputs:
            name = field.name
            if (
                name in known
                or name in RESERVED
                or keyword.iskeyword(name)
                or not name.isidentifier()
            ):
                yield f"'{name}' is repeated, reserved or not a name"
            for expression in (*field.axes, field.low, field.high):
                used = re.findall(r"\b[A-Za-z_]\w*\b(?!\()", str(expression))
                for unknown in set(used) - {*known, "inf"}:
                    yield f"'{name}' uses '{unknown}', which is not an earlier input"
            if OPEN in field.axes and (field is not self.outputs[-1] or field.axes != [OPEN]):
                yield f"'{name}': only the last output may have the shape OPEN"
            if not field.written and [f.axes for f in self.inputs[len(known) + 1 :]] != [[name]]:
                yield f"'{name}' is not written, so it must be followed only by a vector that long"
            if field in self.inputs and (field.low == -math.inf or field.high == math.inf):
                yield f"input '{name}' needs both bounds"
            known.append(name)


class Parameter(NamedTuple):
    """A positive constant that a mistake gets wrong: its example value, and the range to fit in."""

    example: float
    low: float
    high: float


class Mistake(NamedTuple):
    """A believable wrong solution, written as edits to a right one.

    `edits` maps a piece of text that occurs once in the standalone program of solution `of` to
    its replacement. `message` tells the learner what went wrong. With a `parameter`, the edits may
    use the name VALUE and the message may use {value}.

    A "formula" mistake is named when it reproduces an output. A "precision" mistake does not
    reproduce digit for digit. A "form" mistake prints right numbers wrongly. `verdict` is set for
    one that breaks a limit, and `only_group` for one that must pass every other group.
    """

    id: str
    message: str
    edits: dict[str, str]
    of: str = "solution"
    kind: Literal["formula", "precision", "form"] = "formula"
    parameter: Parameter | None = None
    verdict: Verdict | None = None
    only_group: str | None = None
