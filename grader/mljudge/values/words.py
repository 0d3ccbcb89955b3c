"""The words of an input or output, which whitespace separates."""

from __future__ import annotations

import math
from contextlib import suppress

NUMBER_CHARACTERS = b"0123456789+-.eE"


def number(word: bytes) -> float:
    """The value of a finite ASCII decimal number, or NaN for anything else."""
    if word.translate(None, NUMBER_CHARACTERS):
        return math.nan
    try:
        value = float(word)
    except ValueError:
        return math.nan
    return value if math.isfinite(value) else math.nan


def numbers(words: list[bytes]) -> list[float]:
    """The `number` of each word."""
    if not b"".join(words).translate(None, NUMBER_CHARACTERS):
        with suppress(ValueError):
            values = list(map(float, words))
            if math.isfinite(sum(values)):
                return values
    return list(map(number, words))


def is_integer(word: bytes) -> bool:
    """Whether a word is written as an integer."""
    return word.lstrip(b"+-").isdigit()


def quote(word: bytes) -> str:
    """A word as short, printable ASCII."""
    return repr(word[:40])[2:-1] + ("..." if len(word) > 40 else "")


def listed(names: list[str]) -> str:
    """Names as a sentence has them: a, b and c."""
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
