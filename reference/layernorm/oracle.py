"""Exact fractions of the written decimals, and one square root to 50 digits."""

from decimal import Context, Decimal
from fractions import Fraction


def solve(x: list[float]) -> list[float]:
    exact = [Fraction(repr(value)) for value in x]
    n, total = len(exact), sum(exact)
    spread = Fraction(n * sum(value**2 for value in exact) - total**2, n**2) + Fraction(1, 100_000)
    digits = Context(prec=50)
    root = digits.sqrt(digits.divide(Decimal(spread.numerator), Decimal(spread.denominator)))
    return [float((n * value - total) / (n * Fraction(root))) for value in exact]
