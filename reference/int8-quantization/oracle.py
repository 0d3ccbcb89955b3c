import math
from fractions import Fraction
from typing import Any


def solve(d: int, w: list[list[float]]) -> Any:
    """In exact arithmetic, up to the last square root."""
    channels = []
    for row in w:
        exact = list(map(Fraction, row))
        scale = max(*exact, -min(exact)) / 127 if any(exact) else Fraction(1)
        squares = sum(min(weight % scale, -weight % scale) ** 2 for weight in exact)
        channels.append((float(scale), [round(v / scale) for v in exact], math.sqrt(squares / d)))
    return tuple(map(list, zip(*channels)))
