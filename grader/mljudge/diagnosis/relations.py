"""How one wrong output is related to the right one, in the same way on every test."""

import math
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from itertools import combinations, permutations
from typing import Any

import numpy as np

from mljudge.diagnosis.evidence import Evidence, Run
from mljudge.values.fields import Field, Size
from mljudge.values.outputs import Output

LEAST_EXPLAINED = 4  # Fewer wrong values than this fit some relation by chance.
CLEAR_ERROR = 100  # So do errors of fewer allowances than this.
Array = Any
_UNDONE_BY: dict[str, Callable[[Array], Array]] = {
    "square": np.sqrt,
    "square root": np.square,
    "logarithm": np.exp,
    "exponential": np.log,
}


class Pair:
    """One output of one run, beside the right one."""

    def __init__(self, evidence: Evidence, run: Run, right: Output, got: list[float]) -> None:
        self._evidence, self.run, self.field = evidence, run, right.field
        self.got = np.array(got, float).reshape(right.shape)
        self.wanted = np.array(right.flat, float).reshape(right.shape)
        self.wrong = np.zeros(right.shape, bool)
        self.wrong.flat[list(evidence.misses(got, right.flat))] = True

    @cached_property
    def allowance(self) -> Array:
        """How far each printed value may be from what was computed and is right."""
        allow = self._evidence.allowance if self.field.real else lambda _: 0.0
        return np.reshape(list(map(allow, self.wanted.ravel().tolist())), self.wanted.shape)

    def fits(self, change: Callable[[Array], Array], scale: float = 1) -> bool:
        """Whether moving the right values in some way, and scaling them, gives these."""
        slack = 2 * (1 + abs(scale)) * change(self.allowance).ravel()
        return bool((abs(self.got.ravel() - scale * change(self.wanted).ravel()) <= slack).all())


Relation = tuple[str, Callable[[Pair], bool]]


def relation(pairs: list[Pair], inputs: list[Field], others: dict[str, list[Pair]]) -> str | None:
    """The simplest relation that holds for every pair, as the rest of a sentence on the output."""
    clear, field = 0, pairs[0].field
    for pair in pairs:
        if clear < LEAST_EXPLAINED and pair.wrong.any():
            clear += (abs(pair.got - pair.wanted) > CLEAR_ERROR * pair.allowance).sum()
    if clear < LEAST_EXPLAINED:
        return None
    choices = [*_moves(field), *_exchanges(others)]
    if not field.text:
        choices += [*_constants(pairs), *_factors(pairs, inputs)]
    choices.append(("has the right values in another order", _is_reordered))
    with np.errstate(all="ignore"):
        return next((words for words, holds in choices if all(map(holds, pairs))), None)


def _moves(field: Field) -> Iterator[Relation]:
    def by(change: Callable[[Array], Array]) -> Callable[[Pair], bool]:
        return lambda pair: pair.fits(change)

    axes = dict(enumerate(field.axes))
    for a, b in combinations(axes, 2):
        words = "is transposed" if len(axes) == 2 else f"has its axes {a} and {b} exchanged"
        yield words, by(partial(np.swapaxes, axis1=a, axis2=b))
    for axis, name in axes.items():
        along = f" along {name}" * (len(axes) > 1)
        yield f"is reversed{along}", by(partial(np.flip, axis=axis))
        yield f"is one step behind{along}", partial(_is_shifted, axis=axis, step=1)
        yield f"is one step ahead{along}", partial(_is_shifted, axis=axis, step=-1)
    if len(axes) > 1:
        yield (
            "has the right last row in every row. Copy an array that changes before you keep it",
            by(lambda right: np.broadcast_to(right[-1:], right.shape)),
        )


def _is_shifted(pair: Pair, axis: int, step: int) -> bool:
    arrays = pair.got, pair.wanted, pair.allowance
    got, wanted, allowance = (np.moveaxis(array, axis, 0)[::step] for array in arrays)
    return bool((abs(got[1:] - wanted[:-1]) <= 2 * allowance[:-1]).all())


def _is_reordered(pair: Pair) -> bool:
    order = pair.wanted.argsort(axis=None)
    gaps = abs(np.sort(pair.got, axis=None) - pair.wanted.flat[order])
    return bool((gaps <= 2 * pair.allowance.flat[order]).all())


def _exchanges(others: dict[str, list[Pair]]) -> Iterator[Relation]:
    def holds(pair: Pair, theirs: dict[Run, Pair]) -> bool:
        other = theirs.get(pair.run)
        if other is None or other.wanted.size != pair.got.size:
            return False
        return bool(
            (abs(pair.got.ravel() - other.wanted.ravel()) <= 2 * other.allowance.ravel()).all()
        )

    for name, pairs in others.items():
        yield f"holds what {name} should", partial(holds, theirs={p.run: p for p in pairs})


def _constants(pairs: list[Pair]) -> Iterator[Relation]:
    yield "has the opposite sign", lambda pair: pair.fits(np.asarray, -1)
    yield "is 0", lambda pair: not pair.got.any()
    got = np.concatenate([pair.got[pair.wrong] for pair in pairs])
    wanted = np.concatenate([pair.wanted[pair.wrong] for pair in pairs])
    large, small = abs(wanted).argmax(), abs(wanted).argmin()
    factor, offset = float(got[large] / (wanted[large] or math.nan)), got[small] - wanted[small]
    yield f"is {factor:.4g} times the right one", lambda pair: pair.fits(np.asarray, factor)
    yield (
        f"is too {'large' if offset > 0 else 'small'} by {abs(offset):.4g}",
        lambda pair: bool((abs(pair.got - offset - pair.wanted) <= 4 * pair.allowance).all()),
    )
    for name, undo in _UNDONE_BY.items():
        yield f"is the {name} of the right one", partial(_is_undone_by, undo=undo)


def _is_undone_by(pair: Pair, undo: Callable[[Array], Array]) -> bool:
    undone = undo(pair.got)
    spread = abs(undo(pair.got + pair.allowance) - undone)
    return bool((abs(undone - pair.wanted) <= 2 * (pair.allowance + spread)).all())


def _factors(pairs: list[Pair], inputs: list[Field]) -> Iterator[Relation]:
    """Factors that are made of the problem's single numbers, such as n or √d."""

    def value(pair: Pair, expression: str, power: float) -> Any:
        values = {name: np.float64(pair.run.values[name]) for name in singles}
        return eval(expression, values) ** power

    @cache
    def mostly_has_value(expression: str, power: float) -> bool:
        finite = [np.isfinite(value(one, expression, power)) for one in pairs if one.wrong.any()]
        return bool(np.mean(finite) > 0.5)

    def holds(pair: Pair, expression: str, power: float) -> bool:
        """A test on which the factor has no value, as with n = 1, is an exception."""
        if np.isfinite(factor := value(pair, expression, power)):
            return pair.fits(np.asarray, factor)
        return mostly_has_value(expression, power)

    singles = [field.name for field in inputs if not field.axes and not field.text]
    sizes = [field.name for field in inputs if isinstance(field, Size)]
    expressions = [*singles, *(f"(1 - {name})" for name in singles if name not in sizes)]
    expressions += [f"({n} / ({n} - 1))" for n in sizes]
    expressions += [f"({a} / {b})" for a, b in permutations(sizes, 2)]
    expressions += [f"({a} * {b})" for a, b in combinations(sizes, 2)]
    for expression in expressions:
        for power, root in (1, ""), (0.5, "√"):
            for sign, way in (1, "times"), (-1, "divided by"):
                words = f"is the right one {way} {root}{expression}"
                yield words, partial(holds, expression=expression, power=sign * power)
