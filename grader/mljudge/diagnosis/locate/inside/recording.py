"""Record the real numbers that a program computes, and which it computes from which.

Inputs have many digits, so a number is its own identity. Wherever it turns up again, in a copy, a
transpose, a helper or an attribute, it leads back to the step that first made it.
"""

from __future__ import annotations

import sys

from mljudge.diagnosis.locate.inside.rewriting import EFFECT, STATEMENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FILE = "<submission>"
MOST_NUMBERS = 400_000  # Recording ends after looking at this many.
_GRAIN = 2.0**-10  # Multiples of this, such as 0, 1 and 0.5, arise everywhere by chance.
NOT_A_NUMBER, INFINITE = 1.2345e300, 2.3456e300
_WORK = {"ndarray": 80, "Tensor": 200, "float64": 20}  # Beside an operation on two floats.
_is_real: dict[object, bool] = {}


def reals_in(value: Any, depth: int = 6) -> list[float]:
    """The telling reals in a value of any layout, with stand-ins for NaN and the infinities."""
    if isinstance(value, float):
        if (value := float(value)) - value:
            return [INFINITE if value == value else NOT_A_NUMBER]
        return [value] if value % _GRAIN else []
    if not isinstance(value, (list, tuple)):
        if isinstance(value, dict):
            value = list(value.values())
        elif _is_array(value):
            if value.dtype not in _is_real:
                _is_real[value.dtype] = "float" in str(value.dtype)
            value = value.flatten().tolist() if _is_real[value.dtype] else []
        else:
            return []
    found = []
    for item in value if depth else ():
        if type(item) is float and item % _GRAIN > 0:
            found.append(item)
        elif type(item) is not int:
            found += reals_in(item, depth - 1)
    return found


def _is_array(value: Any) -> bool:
    return hasattr(type(value), "dtype") and hasattr(value, "tolist")


def kind_of(value: Any, depth: int = 6) -> tuple[str, str, list[int]]:
    """A value's container, its type of entry, and its shape."""
    if _is_array(value):
        entry = next((e for e in ("float", "int", "bool") if e in str(value.dtype)), "other")
        form = "tensor" if hasattr(value, "dim") else "array" if value.shape else ""
        return form, entry, list(value.shape)
    if isinstance(value, (list, tuple, range)):
        _, entry, shape = kind_of(value[-1], depth - 1) if value and depth else ("", "other", [])
        return "list", entry, [len(value), *shape]
    if isinstance(value, (bool, int, float, str)):
        return "", type(value).__name__, []
    return type(value).__name__, "other", []


class Collector:
    """Keeps only the set of numbers."""

    def __init__(self) -> None:
        self.numbers: set[float] = set()

    def note(self, value: Any, *_: int) -> Any:
        if type(value) is float:
            self.numbers.add(value)
        elif type(value) is not int and len(self.numbers) < MOST_NUMBERS:
            self.numbers.update(reals_in(value))
        return value


class Recorder:
    """A step is a site, the numbers that are new there, the steps that it used, and its callers."""

    def __init__(self) -> None:
        self.steps: list[tuple[int, list[float], list[int], list[int]]] = []
        self.bindings: list[tuple[int, list[float]]] = []
        self.latest: dict[int, Any] = {}
        self.work = self._looked_at = 0
        self._maker: dict[float, int] = {}
        self._operands: dict[int, set[int]] = {}
        self._effect: tuple[int, set[int]] | None = None

    def note(self, value: Any, site: int, consumer: int, fetched: bool, depth: int = 2) -> Any:
        """Take note of an expression's value, and return it."""
        self.latest[site] = value
        cost = None if fetched else _WORK.get(type(value).__name__)
        self.work += cost + getattr(value, "nbytes", 0) // 64 if cost else 1
        if type(value) is int or self._looked_at > MOST_NUMBERS:
            return value
        operands = self._operands.pop(site, set())
        if consumer == EFFECT and value is None:
            self._effect = site, operands | (self._effect[1] if self._effect else set())
        numbers, maker = reals_in(value), self._maker
        self._looked_at += 1 + len(numbers)
        if new := [number for number in numbers if number not in maker]:
            # A number that appears by being fetched was made in place, by an earlier call.
            if fetched and self._effect:
                site, operands = self._effect[0], operands | self._effect[1]
            maker.update(dict.fromkeys(new, len(self.steps)))
            self.steps.append((site, list(dict.fromkeys(new)), list(operands), _callers(depth)))
        if numbers and consumer >= 0:
            self._operands.setdefault(consumer, set()).update(map(maker.__getitem__, numbers))
        return value

    def bind(self, value: Any, site: int) -> None:
        """Take note of a variable's new value."""
        self.note(value, site, STATEMENT, True, 3)
        if self._looked_at <= MOST_NUMBERS and (numbers := reals_in(value)):
            self._looked_at += len(numbers)
            self.bindings.append((site, numbers))


def _callers(depth: int) -> list[int]:
    """The lines of the calls that led to the noted expression, innermost first."""
    lines: list[int] = []
    frame: Any = sys._getframe(depth)
    while frame.f_back and len(lines) < 8:
        inner, frame = frame.f_code.co_name, frame.f_back
        if frame.f_code.co_filename == FILE and not inner.endswith(("comp>", "genexpr>")):
            lines.append(frame.f_lineno)
    return lines
