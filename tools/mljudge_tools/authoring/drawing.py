"""Draw valid random inputs from a declaration's cases."""

import math
from random import Random
from typing import Any

from mljudge.problem import Case, Problem, Values
from mljudge.values.fields import BadInput, Size
from mljudge.values.shapes import flatten, nest, parameters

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
        elif isinstance(wish, int | float | str):
            flat = [wish] * math.prod(shape)
        elif isinstance(field, Size):
            flat = [_size(field, wish, case, rng, values, sizes)]
        else:
            flat = field.draw(rng, values, wish, case.values_at)
        if len(flat) != math.prod(shape):
            raise BadInput(
                f"{field.name} has {len(flat)} values, but its shape is {tuple(shape)}; "
                "a size that the case does not set is drawn at random"
            )
        if isinstance(field, Size):
            sizes += flat
        values[field.name] = nest(flat, shape)
        field.check(flat, values)
    return values


def _size(field: Size, wish: Any, case: Case, rng: Random, values: Values, taken: list[int]) -> int:
    if case.sizes_at and not wish:
        return int(field.bounds(values)[case.sizes_at == "high"])
    low, high = field.span(wish, values)
    if not (wish or field.typical):
        high = min(high, low + TYPICAL_SIZES - 1)
    # Equal dimensions hide a transposed matrix, and a dimension of 1 hides a wrong axis.
    every = range(low, high + 1)
    unused = [size for size in every if size not in taken]
    return rng.choice([size for size in unused if size != 1 or wish] or unused or every)
