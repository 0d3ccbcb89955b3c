"""What a package's problem.py and mistakes.py declare. They import everything from here."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from mljudge.results import MIB, Limits, Verdict
from mljudge.values.fields import Field, Int, Ints, Real, Reals, Size
from mljudge.values.metrics import Metric
from mljudge.values.rules import Rounded, Tolerance
from mljudge.values.shapes import OPEN
from mljudge.values.structured import Partition, Permutations, Probabilities, Text, Tokens

__all__ = [
    "MIB",
    "OPEN",
    "Case",
    "Corners",
    "Group",
    "Int",
    "Ints",
    "Largest",
    "Limits",
    "LowerBounds",
    "Metric",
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
    "Text",
    "Tokens",
    "Tolerance",
    "UpperBounds",
    "Verdict",
]

SAMPLE = "sample"
Values = dict[str, Any]


class Case:
    """A family of `count` tests. Each keyword says how to draw the field of that name.

    A number or a string fills the field, a tuple is the range to draw from, a list is the value
    itself, and a function returns the value, nested or flat. The function's parameters are filled
    by name: `rng` is a seeded `random.Random`, `earlier` is a dict of the fields drawn so far, and
    any other is one of those fields. Fields that are not named draw from their typical range.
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


class Corners(_BoundCase):
    """Exact zeros, tiny values, ties and the bounds, which `judge gen` searches for.

    A range narrows the bounds of its field. Any other keyword draws the field as in a Case.
    """


class Group(NamedTuple):
    """Tests that earn `points` together. The first group is "sample", and is public."""

    name: str
    points: int
    cases: list[Case]


USUAL_GROUPS = [
    Group(SAMPLE, 0, [Case(SAMPLE)]),
    Group("basic", 50, [Case("random", 10)]),
    Group("edge", 50, [Smallest(), LowerBounds(), UpperBounds(), Corners(6), Largest()]),
]


class Problem(NamedTuple):
    """One declaration.

    `order`, `difficulty` and `builds_on`, a list of slugs, place the problem in the course.
    `shortcuts` are the dotted names of library calls that would do its work for it.

    `check(inputs, expected, got)` judges outputs in place of the rule. Each argument holds values
    by name. It returns True, False or a score from 0 to 1, alone or with a message.
    """

    title: str
    topic: str
    inputs: list[Field]
    outputs: list[Field]
    groups: list[Group] = USUAL_GROUPS
    rule: Rounded | Tolerance = Tolerance()
    limits: Limits = Limits()
    order: int = 1000
    difficulty: Literal["easy", "medium", "hard"] | None = None
    builds_on: Sequence[str] = ()
    shortcuts: Sequence[str] = ()
    check: Callable[[Values, Values, Values], Any] | None = None

    def plan(self) -> Iterator[tuple[str, Group, Case]]:
        """Each stored test's name, group and case, in test order."""
        number = 0
        for group in self.groups:
            for case in group.cases:
                for _ in range(case.count):
                    number += 1
                    yield f"{number:03}-{case.name}", group, case


class Parameter(NamedTuple):
    """A positive constant that a mistake gets wrong: its example value, and the range to fit in."""

    example: float
    low: float
    high: float


class Mistake(NamedTuple):
    """A believable wrong solution, written as edits to a right one.

    `edits` maps a piece of text that occurs once in solution `of`, or in the code that it imports,
    to its replacement. `message` tells the learner what went wrong. With a `parameter`, the edits
    may use the name VALUE and the message may use {value}.

    A "formula" mistake is named when it reproduces an output. A "precision" mistake does not
    reproduce digit for digit. A "form" mistake prints right numbers wrongly. `verdict` is set for
    one that breaks a limit, and `only_group` for one that must pass every other group.
    `on_plain` are edits that make the same mistake in plain.py, for platforms without NumPy.
    """

    id: str
    message: str
    edits: dict[str, str]
    of: str = "solution"
    kind: Literal["formula", "precision", "form"] = "formula"
    parameter: Parameter | None = None
    verdict: Verdict | None = None
    only_group: str | None = None
    on_plain: dict[str, str] | None = None
    part: str = ""  # For an inherited mistake, the path of the module that it edits.

    @property
    def portable(self) -> "Mistake":
        """The mistake as it is made in plain.py, if `on_plain` says how."""
        return self._replace(edits=self.on_plain, of="plain") if self.on_plain else self
