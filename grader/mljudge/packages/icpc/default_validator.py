"""The format's default output validator, with the verdicts of the one in problemtools.

That one is a C program, so a token ends at a null byte and a number is what `scanf` takes for one.
The 2025-09 format is `strict`: it compares whole tokens, and has only decimal numbers.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import eq
from typing import Any, NamedTuple

from mljudge.values.words import quote

_CHUNK_BYTES = 1 << 16
_SPACE = re.compile(rb"\s")
_TOKEN = re.compile(rb"\S+")
# scanf lets an exponent's digits be missing.
_DECIMAL = re.compile(rb"([+-]?(?:\d++\.?+\d*+|\.\d++))(?:(e[+-]?\d++)|e[+-]?)?", re.I)
_STRICT = re.compile(rb"[+-]?(?:\d++\.?+\d*+|\.\d++)(?:e[+-]?\d++)?", re.I)
_HEXADECIMAL = re.compile(
    rb"([+-]?0x(?:[\da-f]++\.?+[\da-f]*+|\.[\da-f]++))(?:(p[+-]?\d++)|p[+-]?)?", re.I
)
_BARE_HEXADECIMAL = re.compile(rb"[+-]?0x\.", re.I)
_TOKENS_AS_X = bytes(byte if bytes([byte]).isspace() else ord("x") for byte in range(256))
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


class Flags(NamedTuple):
    """A negative tolerance is none."""

    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute: float = -1
    relative: float = -1
    strict: bool = False

    @property
    def tolerant(self) -> bool:
        return self.absolute >= 0 or self.relative >= 0


def parse_flags(arguments: Sequence[str], strict: bool = False) -> Flags:
    """The flags that arguments stand for. Raises ValueError for one that makes no sense."""
    given: dict[str, Any] = {}
    words = iter(arguments)
    for word in words:
        if word in ("case_sensitive", "space_change_sensitive"):
            given[word] = True
        elif word in _TOLERANCES:
            value = _number(next(words, "").encode(), strict)
            if value is None:
                raise ValueError(f"{word} must be followed by a number")
            if strict and given.keys() & _TOLERANCES[word]:
                raise ValueError(f"{word} sets a tolerance that is already set")
            given |= dict.fromkeys(_TOLERANCES[word], value)
        else:
            raise ValueError(f"the default output validator has no flag {word[:40]!r}")
    return Flags(strict=strict, **given)


def compare(output: bytes, answer: bytes, flags: Flags) -> str | None:
    """Why an output is wrong, or None if it is accepted."""
    if output == answer:
        return None
    position = _first_wrong(output, answer, flags)
    if position is not None:
        return _explain(output, answer, position, flags)
    if flags.space_change_sensitive:
        got, wanted = _spacing(output), _spacing(answer)
        if got != wanted:
            differences = (at for at, same in enumerate(map(eq, got, wanted)) if not same)
            line = got.count(b"\n", 0, next(differences, len(wanted))) + 1
            return f"line {line}: the whitespace differs from the answer's"
    return None


def _number(token: bytes, strict: bool) -> float | None:
    if strict and not _STRICT.fullmatch(token):
        return None
    token = token.partition(b"\0")[0]
    if match := _DECIMAL.fullmatch(token):
        value = float(match[1] + (match[2] or b""))
        return value if math.isfinite(value) else None
    if match := _HEXADECIMAL.fullmatch(token):
        try:
            return float.fromhex((match[1] + (match[2] or b"")).decode())
        except OverflowError:
            return None
    return 0.0 if _BARE_HEXADECIMAL.fullmatch(token) else None


def _matches(got: bytes, wanted: bytes, flags: Flags) -> bool:
    expected = _number(wanted, flags.strict) if flags.tolerant else None
    if expected is None and flags.strict:
        return got == wanted
    if expected is None:
        return got.partition(b"\0")[0] == wanted.partition(b"\0")[0]
    value = _number(got, flags.strict)
    if value is None:
        return False
    error = abs(value - expected)
    return error <= flags.absolute or error <= flags.relative * abs(expected)


def _spans(data: bytes) -> Iterator[tuple[int, int]]:
    """Stretches of a few thousand whole tokens, so that memory stays flat."""
    start = 0
    while start < len(data):
        space = _SPACE.search(data, start + _CHUNK_BYTES)
        end = space.end() if space else len(data)
        yield start, end
        start = end


def _chunks(data: bytes, flags: Flags) -> Iterator[list[bytes]]:
    for start, end in _spans(data):
        chunk = data[start:end]
        yield (chunk if flags.case_sensitive else chunk.lower()).split()


def _first_wrong(output: bytes, answer: bytes, flags: Flags) -> int | None:
    """The position of the first token that is wrong, missing or surplus."""
    tokens = chain.from_iterable(_chunks(output, flags))
    # Underscores aside, a finite number to float() is the same number to scanf.
    quick = flags.tolerant and b"_" not in output and b"_" not in answer
    position = 0
    for wanted in _chunks(answer, flags):
        got = list(islice(tokens, len(wanted)))
        if got != wanted:
            for at in _doubtful(got, wanted, flags) if quick else range(len(got)):
                if got[at] != wanted[at] and not _matches(got[at], wanted[at], flags):
                    return position + at
            if len(got) < len(wanted):
                return position + len(got)
        position += len(wanted)
    return None if next(tokens, None) is None else position


def _doubtful(got: list[bytes], wanted: list[bytes], flags: Flags) -> Iterator[int]:
    """The positions that are not plainly two close numbers."""
    absolute, relative, infinity = flags.absolute, flags.relative, math.inf
    for at, (token, answer_token) in enumerate(zip(got, wanted)):
        if token != answer_token:
            try:
                expected = float(answer_token)
                error = abs(float(token) - expected)
            except ValueError:
                yield at
            else:
                if not (error <= absolute or error <= relative * abs(expected) < infinity):
                    yield at


def _spacing(data: bytes) -> bytes:
    """The whitespace, with a mark wherever a token comes before it."""
    data = data.translate(_TOKENS_AS_X)
    for space in b" ", b"\n", b"\r", b"\t", b"\v", b"\f":
        if space in data:
            data = data.replace(b"x" + space, b"|" + space)
    return data.translate(None, b"x")


def _token_at(data: bytes, position: int) -> re.Match[bytes] | None:
    for start, end in _spans(data):
        count = len(data[start:end].split())
        if position < count:
            return next(islice(_TOKEN.finditer(data, start), position, None))
        position -= count
    return None


def _explain(output: bytes, answer: bytes, position: int, flags: Flags) -> str:
    got, wanted = _token_at(output, position), _token_at(answer, position)
    expected = quote(wanted[0]) if wanted else "no more output"
    if not got:
        ended = f"the output ends after token {position}" if position else "no output"
        return f"{ended}, expected {expected}"
    line = output.count(b"\n", 0, got.start()) + 1
    message = f"line {line}, token {position + 1}: got {quote(got[0])}, expected {expected}"
    if wanted and flags.tolerant:
        value, true = _number(got[0], flags.strict), _number(wanted[0], flags.strict)
        if value is not None and true is not None:
            allowed = max(flags.absolute, flags.relative * abs(true))
            message += f" (off by {abs(value - true):.3g}, where {abs(allowed):.3g} is allowed)"
    return message
