"""Recover an output's numbers, however they were dressed, and how finely they were printed."""

import codecs
import math
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from mljudge.values.words import NUMBER_CHARACTERS

End = Literal["first", "last"]

_WORD = rb"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan|inf(?:inity)?)"
_NUMBER = re.compile(rb"(?<![\w.])" + _WORD + rb"(?![\w.])", re.IGNORECASE)
_COMPLEX = re.compile(rb"\dj\b")
_WRAPPER = re.compile(rb"np\.(?:float|int)\d+|tensor|array|dtype=[\w.]+|grad_fn=<\w+>")
_PUNCTUATION = bytes.maketrans(b"[](){},;'\"", b" " * 10)
# The first pattern that an output holds names its form.
_FORMS = {
    "numpy-scalars": rb"np\.(?:float|int)\d+\(",
    "tensor": rb"tensor\(",
    "numpy-array": rb"array\(|\[[^,\]\n]*[\d.] +[-\d][^,\]\n]*[\]\n]",
    "list": rb"[\[({]",
    "commas": rb"[,;]",
}


class Reading(NamedTuple):
    """The numbers in an output as `words`, and the ids of what is wrong with its form."""

    words: list[bytes]
    faults: tuple[str, ...] = ()


def read(output: bytes, count: int) -> Reading:
    """What an output says, given how many numbers it should hold."""
    if not output.translate(None, NUMBER_CHARACTERS + b" \t\r\n") and _are_numbers(output):
        return Reading(output.split())
    faults = []
    if output.startswith(codecs.BOM_UTF8):
        output, faults = output[3:], ["bom"]
    elif output.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        output, faults = output.decode("utf-16", "replace").encode(), ["utf-16"]
    if _are_numbers(output):
        return Reading(output.split(), tuple(faults))
    pointed = re.sub(rb"(?<=\d),(?=\d)", b".", output)
    if b"." not in output and len(pointed.split()) == count and _are_numbers(pointed):
        return Reading(pointed.split(), (*faults, "decimal-commas"))
    if len(joined := _run_together(output)) == count:
        return Reading(joined, (*faults, "no-separator"))

    lines = output.splitlines()
    numeric = [line for line in lines if _are_numbers(_undressed(line).replace(b"...", b""))]
    if len(numeric) < len(lines):
        if len(_undressed(b" ".join(numeric)).split()) != count:
            words = [] if _COMPLEX.search(output) else _NUMBER.findall(_undressed(output))[-count:]
            return Reading(words, (*faults, "extra-text" if len(words) == count else "not-numbers"))
        faults.append("extra-text")
        output = b"\n".join(numeric)
    faults += [form for form, sign in _FORMS.items() if re.search(sign, output[:400])][:1]
    return Reading(_undressed(output).split(), tuple(faults))


def read_end(output: bytes, count: int, end: End) -> Reading | None:
    """What the first or last numbers of an output say, or None if it has none to spare."""
    found = list(_NUMBER.finditer(output))
    if len(found) <= count:
        return None
    if end == "first":
        rest = output[found[count - 1].end() : found[count].start()].partition(b"\n")[0]
        part = output[: found[count - 1].end()] + rest
    else:
        rest = output[found[-count - 1].end() : found[-count].start()].rpartition(b"\n")[2]
        part = rest + output[found[-count].start() :]
    words, faults = read(part, count)
    return Reading(words, ("extra-text", *faults))


def _run_together(output: bytes) -> list[bytes]:
    """The numbers, if all have as many decimals as the last and nothing else is there."""
    text = b"".join(output.split())
    decimals = min(len(text.rpartition(b".")[2]), 20)
    words = re.findall(rb"-?\d{1,20}\.\d{%d}" % decimals, text)
    return words if b"".join(words) == text else []


def _undressed(text: bytes) -> bytes:
    return _WRAPPER.sub(b" ", text).translate(_PUNCTUATION)


def _are_numbers(text: bytes) -> bool:
    try:
        list(map(float, text.split()))
    except ValueError:
        return False
    return b"_" not in text


class Digits(NamedTuple):
    """The most decimals and the most significant digits that a program prints."""

    decimals: int
    significant: int

    def unit(self, value: float) -> float:
        """The worth of the last digit printed of a value."""
        leading = math.floor(math.log10(abs(value))) if value and math.isfinite(value) else -400
        return 10.0 ** min(300, max(-self.decimals, leading + 1 - self.significant))


# What these libraries print by default, whichever notation they choose.
LIBRARY_DIGITS = {"tensor": Digits(4, 5), "numpy-array": Digits(8, 9)}


def digits_of(words: Iterable[bytes]) -> Digits:
    """The digits that numbers were printed with."""
    decimals = significant = 0
    for word in words:
        if match := re.fullmatch(rb"[-+]?(\d*)\.?(\d*)(?:[eE]([-+]?\d{1,3}))?", word):
            whole, fraction, exponent = match.groups()
            decimals = max(decimals, len(fraction) - int(exponent or 0))
            significant = max(significant, len((whole + fraction).lstrip(b"0")))
    return Digits(decimals, significant)
