"""The fields of an input or output, and how an input is read, checked and written.

Shapes, bounds and requirements are Python expressions over earlier fields, such as "4 * h, d".
Exports ship this file with the checker, so it too runs on Python 3.8 with the standard library.
"""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import accumulate
from typing import Any

from mljudge.values.rules import NUMBER_CHARACTERS, is_integer, number, quote

OPEN = "?"  # The shape of a last output whose length is part of the answer.


class BadInput(ValueError):
    """An input breaks the declaration."""


@lru_cache(maxsize=None)  # noqa: UP033 (functools.cache needs Python 3.9)
def compiled(expression: str) -> Any:
    """An expression's code."""
    return compile(expression, "<declaration>", "eval")


def evaluate(expression: float | str, values: dict[str, Any]) -> Any:
    """The value of a number or an expression, given the fields read so far."""
    if not isinstance(expression, str):
        return expression
    if expression in values:
        return values[expression]
    return eval(compiled(expression), {"accumulate": accumulate, **values})


def _axes(shape: str) -> list[str]:
    """A shape split at the commas that are not inside parentheses."""
    axes: list[str] = []
    for part in shape.split(","):
        if axes and axes[-1].count("(") > axes[-1].count(")"):
            axes[-1] += "," + part
        elif part.strip():
            axes.append(part.strip())
    return axes


class Field:
    """A named number or array, with inclusive bounds on each entry.

    `typical` is the range that random tests draw from. `require` is an extra condition and the
    sentence that states it.
    """

    integer = False
    written = True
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
        require: tuple[str, str] | None = None,
    ) -> None:
        self.name, self.low, self.high, self.doc = name, low, high, doc
        self.axes = _axes(shape)
        self.typical, self.require = typical, require

    def shape(self, values: dict[str, Any]) -> list[int]:
        """The length of each axis; empty for a single number."""
        return [evaluate(axis, values) for axis in self.axes]

    def bounds(self, values: dict[str, Any]) -> tuple[Any, Any]:
        """The least and the greatest value of an entry."""
        return evaluate(self.low, values), evaluate(self.high, values)

    def obeys_law(self, row: list[Any], values: dict[str, Any]) -> bool:
        """Whether a row along the last axis has the structure that `law` states."""
        return True

    def check(self, flat: list[Any], values: dict[str, Any]) -> None:
        """Raise BadInput unless this field, already in `values` and flattened here, is valid."""
        low, high = self.bounds(values)
        if flat and not low <= min(flat) <= max(flat) <= high:
            at = next(i for i, value in enumerate(flat) if not low <= value <= high)
            name = self.label(at, values) if self.written else "the number of values"
            raise BadInput(f"{name} is {flat[at]}, but must be from {low:.15g} to {high:.15g}")
        if self.law:
            rows = chunks(flat, self.shape(values)[-1])
            if not all(self.obeys_law(row, values) for row in rows):
                raise BadInput(f"{self.name} breaks the rule that {self.law}")
        if self.require and not evaluate(self.require[0], values):
            raise BadInput(f"{self.name} breaks the rule: {self.require[1]}")

    def label(self, position: int, values: dict[str, Any]) -> str:
        """The name of the entry at a flat position, such as y[3, 1]."""
        indices = []
        for axis in reversed(self.axes[1:]):
            position, index = divmod(position, evaluate(axis, values))
            indices.append(index)
        return f"{self.name}{[position, *reversed(indices)]}" if self.axes else self.name


class Reals(Field):
    """An array of real numbers."""


class Ints(Field):
    """An array of integers."""

    integer = True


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

    integer = True


class Size(Int):
    """A length. With `written=False` it is not in the input: the last field fills the rest."""

    def __init__(
        self,
        name: str,
        low: int | str,
        high: int | str,
        doc: str = "",
        *,
        written: bool = True,
        **options: Any,
    ) -> None:
        super().__init__(name, low, high, doc, **options)
        self.written = written


class Permutations(Ints):
    """Each row along the last axis is a shuffle of its indices."""

    law = "each row holds every index exactly once"

    def __init__(self, name: str, shape: str, doc: str = "") -> None:
        super().__init__(name, shape, 0, _axes(shape)[-1] + " - 1", doc)

    def obeys_law(self, row: list[Any], values: dict[str, Any]) -> bool:
        return len(set(row)) == len(row)


class Probabilities(Reals):
    """Each row along the last axis is a probability distribution."""

    law = "each row sums to 1"

    def __init__(self, name: str, shape: str, doc: str = "", **options: Any) -> None:
        super().__init__(name, shape, 0, 1, doc, **options)

    def obeys_law(self, row: list[Any], values: dict[str, Any]) -> bool:
        return bool(abs(sum(row) - 1) <= 1e-9)


class Partition(Ints):
    """Positive integers with a given sum."""

    def __init__(self, name: str, shape: str, total: str, doc: str = "") -> None:
        super().__init__(name, shape, 1, total, doc)
        self.law = f"the values sum to {total}"

    def obeys_law(self, row: list[Any], values: dict[str, Any]) -> bool:
        return bool(sum(row) == evaluate(self.high, values))


def chunks(flat: list[Any], length: int) -> list[Any]:
    """A list cut into rows."""
    return [flat[start : start + length] for start in range(0, len(flat), length or 1)]


def nest(flat: list[Any], shape: list[int]) -> Any:
    """Row-major values as nested lists, or the one value if the shape is empty."""
    for length in reversed(shape[1:]):
        flat = chunks(flat, length)
    return flat if shape else flat[0]


def flatten(value: Any) -> list[Any]:
    """A new flat list of the numbers in a number, nested list or array, in row-major order."""
    if hasattr(value, "tolist"):
        value = value.reshape(-1).tolist()
    elif not isinstance(value, (list, tuple)):
        return [value]
    elif value and hasattr(value[0], "__len__"):
        return [entry for row in value for entry in flatten(row)]
    return list(value)


def _numbers(field: Field, tokens: list[bytes], values: dict[str, Any]) -> list[Any]:
    if not b"".join(tokens).translate(None, NUMBER_CHARACTERS):
        try:
            return list(map(int if field.integer else float, tokens))
        except ValueError:
            pass
    at, token = next(
        (at, token)
        for at, token in enumerate(tokens)
        if math.isnan(number(token)) or (field.integer and not is_integer(token)) or token[400:]
    )
    kind = "an integer" if field.integer else "a finite number"
    hint = "; use a decimal point, and spaces between values" if b"," in token else ""
    raise BadInput(f"{field.label(at, values)} is '{quote(token)}', which is not {kind}{hint}")


def parse(fields: list[Field], data: bytes) -> dict[str, Any]:
    """Each field's value, with arrays as nested lists. Any whitespace separates numbers."""
    tokens = data.split()
    if not tokens:
        raise BadInput("the input is empty")
    values: dict[str, Any] = {}
    start = 0
    for field in fields:
        shape = field.shape(values)
        if field.written:
            count = math.prod(shape)
            flat = _numbers(field, tokens[start : start + count], values)
            if len(flat) < count:
                raise BadInput(f"the input ends before {field.label(len(flat), values)}")
            start += count
        else:
            flat = [len(tokens) - start]
        values[field.name] = nest(flat, shape)
        field.check(flat, values)
    if start < len(tokens):
        raise BadInput(f"the input has {len(tokens)} values, but its sizes call for {start}")
    return values


def lines(fields: list[Field]) -> list[list[Field]]:
    """The written fields in blocks: single numbers in a row share a line; an array stands alone."""
    blocks: list[list[Field]] = []
    for field in fields:
        if field.written and not field.axes and blocks and not blocks[-1][0].axes:
            blocks[-1].append(field)
        elif field.written:
            blocks.append([field])
    return blocks


def lay_out(fields: list[Field], values: dict[str, Any], tokens: list[bytes]) -> bytes:
    """Tokens on their proper lines: one line for each row along an array's last axis."""
    rows = []
    start = 0
    for block in lines(fields):
        if block[0].axes == [OPEN]:
            shape = [len(tokens) - start]
        else:
            shape = block[0].shape(values) or [len(block)]
        rows += chunks(tokens[start : start + math.prod(shape)], shape[-1])
        start += math.prod(shape)
    return b"".join(b" ".join(row) + b"\n" for row in rows)


def write(fields: list[Field], values: dict[str, Any]) -> bytes:
    """The text of an input. Parsing it gives the same values back."""
    entries = [entry for field in fields if field.written for entry in flatten(values[field.name])]
    return lay_out(fields, values, [repr(entry).encode() for entry in entries])
