"""Compare an output with an answer.

Exports ship this file, so it needs only the standard library and runs on Python 3.8 and PyPy.
In an answer, a number with no point and no exponent is an integer and must match exactly.
"""

from __future__ import annotations

import math
from typing import NamedTuple

NUMBER_CHARACTERS = b"0123456789+-.eE"
SLACK = 0.02  # In units of the last decimal place: 2e-6 at four decimals.
NUDGE = 0.001  # Likewise. Far inside the slack, so an answer is itself an accepted output.


class BadAnswer(ValueError):
    """The answer, not the output, is at fault."""


class Rounded(NamedTuple):
    """Accept the true value's rounding, and both neighbours at a near tie.

    An answer marks a near tie by leaning towards the other neighbour: 1.2187999 accepts 1.2188
    and 1.2187.
    """

    decimals: int = 4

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


class Mismatch(NamedTuple):
    """How an output differs. `position` counts from 0 and is None when the length is wrong."""

    position: int | None
    detail: str

    def __str__(self) -> str:
        where = "" if self.position is None else f"value {self.position + 1}: "
        return where + self.detail


def number(token: bytes) -> float:
    """The value of a finite ASCII decimal number, or NaN for anything else."""
    if token.translate(None, NUMBER_CHARACTERS):
        return math.nan
    try:
        value = float(token)
    except ValueError:
        return math.nan
    return value if math.isfinite(value) else math.nan


def is_integer(token: bytes) -> bool:
    """Whether a token is written as an integer."""
    return token.lstrip(b"+-").isdigit()


def quote(token: bytes) -> str:
    """A token as short, printable ASCII."""
    return repr(token[:40])[2:-1] + ("..." if len(token) > 40 else "")


def wrong_positions(got: list[bytes], wanted: list[bytes], rule: Rounded | Tolerance) -> list[int]:
    """The positions at which two equally long lists of tokens disagree."""
    wrong = []
    for position, (token, answer_token) in enumerate(zip(got, wanted)):
        if token != answer_token:
            answer = number(answer_token)
            if is_integer(answer_token):
                right = number(token) == answer
            else:
                right = rule.accepts(number(token), answer)
            if not right:
                wrong.append(position)
    return wrong


def compare(output: bytes, answer: bytes, rule: Rounded | Tolerance) -> Mismatch | None:
    """None if the output is accepted. Raises BadAnswer if the answer is not a list of numbers."""
    wanted = answer.split()
    total = len(wanted)
    if not total or answer.translate(None, NUMBER_CHARACTERS + b" \t\r\n"):
        raise BadAnswer("the answer is not a list of finite numbers")
    got = output.split(None, total)  # Bounded, so a flood of short tokens costs no memory.
    if len(got) != total:
        count = "more" if len(got) > total else len(got) or "no output"
        return Mismatch(None, f"expected {total} value{'s' * (total > 1)}, got {count}")
    wrong = wrong_positions(got, wanted, rule)
    if not wrong:
        return None
    token, answer_token = got[wrong[0]], wanted[wrong[0]]
    if math.isnan(number(answer_token)):
        raise BadAnswer(f"{quote(answer_token)} in the answer is not a finite number")
    expected = quote(answer_token) if is_integer(answer_token) else rule.show(number(answer_token))
    differ = f"{len(wrong)} of {total} values differ{'s' * (len(wrong) == 1)}"
    return Mismatch(wrong[0], f"got {quote(token)}, expected {expected} ({differ})")
