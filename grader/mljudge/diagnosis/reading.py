"""Recover an output's numbers, however they were dressed, and how finely they were printed."""

import codecs
import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from mljudge.checker import NUMBER_CHARACTERS

_WORD = rb"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan|inf(?:inity)?)"
_NUMBER = re.compile(rb"(?<![\w.])" + _WORD + rb"(?![\w.])", re.IGNORECASE)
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
    if _are_numbers(output):
        return Reading(output.split(), tuple(faults))
    pointed = re.sub(rb"(?<=\d),(?=\d)", b".", output)
    if b"." not in output and len(pointed.split()) == count and _are_numbers(pointed):
        return Reading(pointed.split(), (*faults, "decimal-commas"))

    lines = output.splitlines()
    numeric = [line for line in lines if _are_numbers(_undressed(line).replace(b"...", b""))]
    if len(numeric) < len(lines):
        faults.append("extra-text")
        if len(_undressed(b" ".join(numeric)).split()) != count:
            return Reading(_NUMBER.findall(_undressed(output))[-count:], tuple(faults))
        output = b"\n".join(numeric)
    faults += [form for form, sign in _FORMS.items() if re.search(sign, output[:400])][:1]
    return Reading(_undressed(output).split(), tuple(faults))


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
