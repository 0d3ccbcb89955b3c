"""Shapes, bounds and requirements: Python expressions over earlier fields, such as "4 * h, d"."""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate, chain
from typing import Any

OPEN = "?"  # The first axis of an output whose length is part of the answer.
FUNCTIONS = ("min", "max", "abs", "sum", "len")


@lru_cache(maxsize=None)  # noqa: UP033 (functools.cache needs Python 3.9)
def compiled(expression: str) -> Any:
    """An expression's code."""
    return compile(expression, "<declaration>", "eval")


def names_in(expression: str) -> set[str]:
    """The fields that an expression uses. Raises SyntaxError if it is not one."""
    return set() if expression == OPEN else set(compiled(expression).co_names) - set(FUNCTIONS)


def evaluate(expression: float | str, values: dict[str, Any]) -> Any:
    """The value of a number or an expression, given the fields read so far."""
    if not isinstance(expression, str):
        return expression
    if expression in values:
        return values[expression]
    return eval(compiled(expression), {"accumulate": accumulate, **values})


def unwrapped(function: Any) -> Any:
    """The function behind its decorators."""
    return unwrapped(function.__wrapped__) if hasattr(function, "__wrapped__") else function


def parameters(function: Any) -> tuple[str, ...]:
    """The names that a function takes."""
    code = unwrapped(function).__code__
    return tuple(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])


def axes_of(shape: str) -> list[str]:
    """A shape split at the commas that are not inside parentheses."""
    if not isinstance(shape, str):
        raise TypeError(f'a shape is text, such as "n, d", not {shape!r}')
    axes: list[str] = []
    for part in shape.split(","):
        if axes and axes[-1].count("(") > axes[-1].count(")"):
            axes[-1] += "," + part
        elif part.strip():
            axes.append(part.strip())
    return axes


def shape_text(axes: list[Any]) -> str:
    """Axes or their lengths, as Python writes a tuple."""
    return f"({', '.join(map(str, axes))}{',' * (len(axes) == 1)})".replace(OPEN, "any length")


def chunks(flat: list[Any], length: int) -> list[Any]:
    """A list cut into rows."""
    return [flat[start : start + length] for start in range(0, len(flat), length or 1)]


def nest(flat: list[Any], shape: list[int]) -> Any:
    """Row-major values as nested lists, or the one value if the shape is empty."""
    if not flat and len(shape) > 1:
        return [nest(flat, shape[1:]) for _ in range(shape[0])]
    for length in reversed(shape[1:]):
        flat = chunks(flat, length)
    return flat if shape else flat[0]


def flatten(value: Any) -> list[Any]:
    """A new flat list of the entries of a single value, nested list or array, row by row."""
    if hasattr(value, "reshape"):
        value = value.reshape(-1).tolist()
    elif not isinstance(value, (list, tuple)):
        return [value]
    elif value and hasattr(value[0], "__len__"):
        return list(chain.from_iterable(map(flatten, value)))
    return list(value)


def shape_of(value: Any) -> list[int] | None:
    """The shape of a single value, nested list or array, or None if its rows are unlike."""
    if hasattr(value, "shape"):
        return list(value.shape)
    if not isinstance(value, (list, tuple)):
        return []
    if set(map(type, value)) <= {int, float, str}:
        return [len(value)]
    first, *others = map(shape_of, value)
    return None if first is None or others != [first] * len(others) else [len(value), *first]
