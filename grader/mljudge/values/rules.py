"""When a real number is right, and what a check says of an output."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

SLACK = 0.02  # In units of the last decimal place: 2e-6 at four decimals.
NUDGE = 0.001  # Likewise. Far inside the slack, so an answer is itself an accepted output.


class Judgement(NamedTuple):
    """`score` is the share of the test's worth that the output earns, from 0 to 1.

    `message` says what is wrong, and may quote the test's data.
    """

    score: float
    message: str = ""

    @property
    def accepted(self) -> bool:
        return self.score >= 1


RIGHT = Judgement(1)


class Rounded(NamedTuple):
    """Accept the true value's rounding, and both neighbours at a near tie.

    An answer marks a near tie by leaning towards the other neighbour: 1.2187999 accepts 1.2188
    and 1.2187.
    """

    decimals: int = 4

    @property
    def spec(self) -> str:
        """A printf-style precision that prints right numbers."""
        return f".{self.decimals}f"

    def write(self, true: float) -> str:
        """The answer file's text for a true value."""
        scale = 10**self.decimals
        units = round(true * scale)
        lean = true * scale - units
        if abs(lean) < 0.5 - SLACK:
            return f"{units / scale:#.{self.decimals}f}"
        return f"{(units + math.copysign(NUDGE, lean)) / scale:.{self.decimals + 3}f}"

    def accepts(self, got: float, answer: float) -> bool:
        """Whether a printed number is right, given the answer file's number."""
        if not abs(got - answer) <= 2:
            return False
        scale = 10**self.decimals
        units = round(got * scale)
        return abs(got * scale - units) <= SLACK + 1e-9 and units in self._units(answer)

    def show(self, answer: float) -> str:
        """The accepted values, for a message."""
        scale = 10**self.decimals
        return " or ".join(f"{units / scale:.{self.decimals}f}" for units in self._units(answer))

    def margin(self, true: float) -> float:
        """How far an accepted number may lie from the true value."""
        return float((0.5 + SLACK) / 10**self.decimals)

    def _units(self, answer: float) -> list[int]:
        scaled = answer * 10**self.decimals
        units = round(scaled)
        if abs(scaled - units) < NUDGE / 2:
            return [units]
        return [math.floor(scaled), math.ceil(scaled)]


class Tolerance(NamedTuple):
    """Accept a number within either an absolute or a relative error."""

    absolute: float = 1e-6
    relative: float = 1e-6

    @property
    def spec(self) -> str:
        """A printf-style precision that prints right numbers."""
        return ".10g" if self.relative >= 1e-8 else ".17g"

    def write(self, true: float) -> str:
        """The answer file's text for a true value: two digits finer than the margin."""
        margin = self.margin(true)
        if margin:
            true = round(true, 2 - math.floor(math.log10(margin) + 1e-9))
        return repr(true + 0.0)

    def accepts(self, got: float, answer: float) -> bool:
        """Whether a printed number is right, given the answer file's number."""
        return abs(got - answer) <= self.margin(answer)

    def show(self, answer: float) -> str:
        """The accepted value, for a message."""
        return repr(answer)

    def margin(self, true: float) -> float:
        """How far an accepted number may lie from the true value."""
        return max(self.absolute, self.relative * abs(true))


def is_close(rule: Rounded | Tolerance, value: Any, true: Any, margins: float = 1) -> bool:
    """Whether a value is within so many margins of a true one. Only reals have a margin."""
    if not isinstance(true, float):
        return bool(value == true)
    return bool(abs(value - true) <= margins * rule.margin(true))
