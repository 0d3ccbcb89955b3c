"""Draw valid random inputs from a declaration's cases.

Only `random.Random` is used, because NumPy's streams may change between versions.
"""

import math
from itertools import pairwise
from random import Random
from typing import Any

from mljudge.packages.native.solution import parameters
from mljudge.problem import Case, Problem, Values
from mljudge.values.fields import (
    BadInput,
    Field,
    Partition,
    Permutations,
    Probabilities,
    Size,
    evaluate,
    flatten,
    nest,
)

TYPICAL_SIZES = 8  # A size with no typical range draws from this many of its least values.


def draw(problem: Problem, case: Case, rng: Random) -> Values:
    """One input of a case. Raises BadInput if this draw breaks a bound or a requirement."""
    values: Values = {}
    sizes: list[int] = []
    for field in problem.inputs:
        shape = field.shape(values)
        wish = case.fields.get(field.name)
        if callable(wish):
            known = {**values, "rng": rng, "earlier": values}
            flat = flatten(
                wish(**{name: known[name] for name in parameters(wish) if name in known})
            )
        elif isinstance(wish, list):
            flat = flatten(wish)
        elif isinstance(wish, int | float):
            flat = [wish] * math.prod(shape)
        elif isinstance(field, Size):
            flat = [_size(field, wish, case, rng, values, sizes)]
        else:
            flat = _entries(field, wish, case, rng, values)
        if len(flat) != math.prod(shape):
            raise BadInput(f"{field.name} has {len(flat)} values, but its shape is {tuple(shape)}")
        if isinstance(field, Size):
            sizes += flat
        values[field.name] = nest(flat, shape)
        field.check(flat, values)
    return values


def _range(field: Field, wish: tuple[Any, Any] | None, values: Values) -> tuple[Any, Any]:
    """The wished or typical range, kept inside the bounds."""
    least, greatest = field.bounds(values)
    if least > greatest:
        raise BadInput(f"{field.name} has no valid value after these earlier ones")
    low, high = (evaluate(end, values) for end in wish or field.typical or (least, greatest))
    return min(max(low, least), greatest), max(min(high, greatest), least)


def _size(field: Size, wish: Any, case: Case, rng: Random, values: Values, taken: list[int]) -> int:
    if case.sizes_at and not wish:
        return int(field.bounds(values)[case.sizes_at == "high"])
    low, high = _range(field, wish, values)
    if not (wish or field.typical):
        high = min(high, low + TYPICAL_SIZES - 1)
    # Equal dimensions hide a transposed matrix, and a dimension of 1 hides a wrong axis.
    every = range(low, high + 1)
    unused = [size for size in every if size not in taken]
    return rng.choice([size for size in unused if size != 1 or wish] or unused or every)


def _entries(field: Field, wish: Any, case: Case, rng: Random, values: Values) -> list[Any]:
    shape = field.shape(values)
    count = math.prod(shape)
    if field.law and count:
        rows = (_row(field, shape[-1], case, rng, values) for _ in range(count // shape[-1]))
        return [entry for row in rows for entry in row]
    low, high = _range(field, wish, values)
    if field.integer:
        flat: list[Any] = [rng.randint(low, high) for _ in range(count)]
    else:
        flat = reals(rng, count, low, high)
    if case.values_at and count and not wish:
        bound = field.bounds(values)[case.values_at == "high"]
        flat[rng.randrange(count)] = bound if field.integer else float(bound)
    return flat


def reals(rng: Random, count: int, low: float, high: float) -> list[float]:
    """Short decimals: uniform, or log-uniform if the range spans three decades of one sign."""
    if low == high:
        return [float(low)] * count
    if low > 0 and high >= 1000 * low:
        drawn = [float(f"{low * (high / low) ** rng.random():.2g}") for _ in range(count)]
    else:
        decimals = 3 - math.floor(math.log10(high - low))
        drawn = [round(low + (high - low) * rng.random(), decimals) + 0.0 for _ in range(count)]
    return [value if low <= value <= high else float(low) for value in drawn]


def _row(field: Field, length: int, case: Case, rng: Random, values: Values) -> list[Any]:
    if isinstance(field, Permutations):
        return rng.sample(range(length), length)
    if isinstance(field, Partition):
        total = field.bounds(values)[1]
        if total < length:
            raise BadInput(f"{field.name} cannot be positive and sum to {total}")
        cuts = sorted(rng.sample(range(1, total), length - 1))
        return [end - start for start, end in pairwise([0, *cuts, total])]
    assert isinstance(field, Probabilities)
    steps = 1 if case.values_at else 1000
    cuts = sorted(rng.randint(0, steps) for _ in range(length - 1))
    return [(end - start) / steps for start, end in pairwise([0, *cuts, steps])]
