"""The fields of an input or output. Each kind reads, writes, draws and shrinks its own entries.

Drawing uses only `random.Random`, because NumPy's streams may change between versions.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from mljudge.values.shapes import OPEN, axes_of, chunks, evaluate, parameters, shape_text
from mljudge.values.words import NUMBER_CHARACTERS, is_integer, number, quote

if TYPE_CHECKING:
    from collections.abc import Callable
    from random import Random

    from mljudge.values.metrics import Metric


class BadInput(ValueError):
    """Values break the declaration."""


class Field:
    """A named number or array, with inclusive bounds on each entry.

    `typical` is the range that random tests draw from. `require` is an extra condition, an
    expression or a function of fields by name, and the sentence that states it.

    An output may be right `up_to` the "sign" of each row or the "order" of its rows, be scored by
    a `metric`, or be the `gradient` of a loss by the input of that name.
    """

    kind: type = float  # Of an entry.
    written = True
    implied = False  # Whether it is a length that programs print and functions need not return.
    law = ""  # What the statement says of this kind of field, beyond its bounds.

    def __init__(
        self,
        name: str,
        shape: str = "",
        low: float | str = -math.inf,
        high: float | str = math.inf,
        doc: str = "",
        *,
        typical: tuple[float | str, float | str] | None = None,
        require: tuple[str | Callable[..., bool], str] | None = None,
        up_to: str | None = None,
        metric: Metric | None = None,
        gradient: str | None = None,
    ) -> None:
        self.name, self.low, self.high, self.doc = name, low, high, doc
        self.axes = axes_of(shape)
        self.typical, self.require = typical, require
        self.up_to, self.metric, self.gradient = up_to, metric, gradient

    @property
    def integer(self) -> bool:
        return self.kind is int

    @property
    def real(self) -> bool:
        return self.kind is float

    @property
    def text(self) -> bool:
        return self.kind is str

    @property
    def heading(self) -> str:
        """The name and any axes, such as x (n, d)."""
        return self.name + f" {shape_text(self.axes)}".replace(",)", ")") * bool(self.axes)

    def shape(self, values: dict[str, Any], open_length: int = 0) -> list[int]:
        """The length of each axis; empty for a single value."""
        return [open_length if axis == OPEN else evaluate(axis, values) for axis in self.axes]

    def bounds(self, values: dict[str, Any]) -> tuple[Any, Any]:
        """The least and the greatest measure of an entry."""
        return evaluate(self.low, values), evaluate(self.high, values)

    def measures(self, flat: list[Any]) -> list[Any]:
        """What the bounds apply to, for each entry."""
        return flat

    def label(self, position: int, values: dict[str, Any]) -> str:
        """The name of the entry at a flat position, such as y[3, 1]."""
        indices = []
        for axis in reversed(self.axes[1:]):
            position, index = divmod(position, evaluate(axis, values))
            indices.append(index)
        return f"{self.name}{[position, *reversed(indices)]}" if self.axes else self.name

    def read(self, words: list[bytes], values: dict[str, Any]) -> list[Any]:
        """The entries that these words spell. Raises BadInput."""
        if not b"".join(words).translate(None, NUMBER_CHARACTERS):
            try:
                return list(map(self.kind, words))
            except ValueError:
                pass
        at, word = next(
            (at, word)
            for at, word in enumerate(words)
            if math.isnan(number(word)) or (self.integer and not is_integer(word)) or word[400:]
        )
        kind = "an integer" if self.integer else "a finite number"
        hint = "; use a decimal point, and spaces between values" if b"," in word else ""
        raise BadInput(f"{self.label(at, values)} is '{quote(word)}', which is not {kind}{hint}")

    def spell(self, flat: list[Any], spec: str = "") -> list[str]:
        """A word for each entry. `spec` formats reals; without it they read back exactly."""
        if not spec:
            return list(map(repr, flat))
        if self.integer:
            return [str(int(entry) if entry % 1 == 0 else float(entry)) for entry in flat]
        return [format(float(entry), spec) for entry in flat]

    def obeys_law(self, row: list[Any], values: dict[str, Any]) -> bool:
        """Whether a row along the last axis has the structure that `law` states."""
        return True

    def check(self, flat: list[Any], values: dict[str, Any]) -> None:
        """Raise BadInput unless this field, already in `values` and flattened here, is valid."""
        low, high = self.bounds(values)
        sizes = self.measures(flat)
        if flat and not low <= min(sizes) <= max(sizes) <= high:
            at = next(i for i, size in enumerate(sizes) if not low <= size <= high)
            name = self.label(at, values) if self.written else "the number of values"
            name = "the length of " * self.text + name
            raise BadInput(f"{name} is {sizes[at]}, but must be from {low:.15g} to {high:.15g}")
        if self.law:
            rows = chunks(flat, self.shape(values, len(flat))[-1])
            if not all(self.obeys_law(row, values) for row in rows):
                raise BadInput(f"{self.name} breaks the rule that {self.law}")
        if self.require and not self._meets(self.require[0], values):
            raise BadInput(f"{self.name} breaks the rule: {self.require[1]}")

    @staticmethod
    def _meets(condition: str | Callable[..., bool], values: dict[str, Any]) -> bool:
        if isinstance(condition, str):
            return bool(evaluate(condition, values))
        return condition(**{name: values[name] for name in parameters(condition)})

    def span(self, wish: tuple[Any, Any] | None, values: dict[str, Any]) -> tuple[Any, Any]:
        """The wished or typical range, kept inside the bounds."""
        least, greatest = self.bounds(values)
        if least > greatest:
            raise BadInput(f"{self.name} has no valid value after these earlier ones")
        low, high = (evaluate(end, values) for end in wish or self.typical or (least, greatest))
        return min(max(low, least), greatest), max(min(high, greatest), least)

    def draw(
        self, rng: Random, values: dict[str, Any], wish: tuple[Any, Any] | None, edge: str | None
    ) -> list[Any]:
        """Random entries from a range, one of them at the "low" or "high" `edge` of the bounds."""
        count = math.prod(self.shape(values))
        low, high = self.span(wish, values)
        if self.real:
            flat: list[Any] = reals(rng, count, low, high)
        else:
            flat = [rng.randint(low, high) for _ in range(count)]
        if edge and count and not wish:
            bound = self.bounds(values)[edge == "high"]
            flat[rng.randrange(count)] = float(bound) if self.real else bound
        return flat

    def clamp(self, entry: Any, low: Any, high: Any) -> Any:
        """The nearest entry within bounds."""
        return min(max(entry, low), high)

    def simpler(self, entry: Any, low: Any, high: Any) -> list[Any]:
        """Entries within bounds that are simpler than this one, the simplest first."""
        choices = {0, 1, -1, 2, low, high, -entry, round(entry / 2), round(entry / 10)}
        choices |= {float(f"{entry:.{digits}g}") for digits in range(1, 13)}
        if entry:
            choices.add(math.copysign(10.0 ** round(math.log10(abs(entry))), entry))
        ranked = sorted({self.kind(choice) + 0 for choice in choices}, key=_complexity)
        return [c for c in ranked if low <= c <= high and _complexity(c) < _complexity(entry)]


def _complexity(value: float) -> tuple[int, float, bool]:
    digits = repr(abs(value))
    return len(digits) - 2 * digits.endswith(".0"), abs(value), value < 0


def reals(rng: Random, count: int, low: float, high: float) -> list[float]:
    """Short decimals: uniform, or log-uniform if the range spans three decades of one sign."""
    if low == high:
        return [float(low)] * count
    if low > 0 and high >= 1000 * low:
        drawn = [float(f"{low * (high / low) ** rng.random():.2g}") for _ in range(count)]
    else:
        decimals = 3 - math.floor(math.log10(high - low))
        drawn = [round(low + (high - low) * rng.random(), decimals) + 0.0 for _ in range(count)]
    return [value if low <= value <= high else float(low) for value in drawn]


class Reals(Field):
    """An array of real numbers."""


class Ints(Field):
    """An array of integers."""

    kind = int


class Real(Field):
    """One real number."""

    def __init__(
        self,
        name: str,
        low: float | str = -math.inf,
        high: float | str = math.inf,
        doc: str = "",
        **options: Any,
    ) -> None:
        super().__init__(name, "", low, high, doc, **options)


class Int(Real):
    """One integer."""

    kind = int


class Size(Int):
    """A length. With `written=False` it is not in the input: the last field fills the rest."""

    def __init__(
        self,
        name: str,
        low: int | str = 0,
        high: float | str = math.inf,
        doc: str = "",
        *,
        written: bool = True,
        **options: Any,
    ) -> None:
        super().__init__(name, low, high, doc, **options)
        self.written = written
