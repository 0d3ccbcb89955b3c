"""The endless stream of inputs that a stress test tries."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import cycle
from random import Random

from mljudge.packages.native.package import Package
from mljudge.problem import SAMPLE, Case, Corners, Problem, Values
from mljudge.values.fields import BadInput, Size
from mljudge_tools.authoring.corner_tests import declared, kept_recipes
from mljudge_tools.authoring.corners import corners
from mljudge_tools.authoring.drawing import draw
from mljudge_tools.authoring.recipes import lone_recipes, random_recipes, varied
from mljudge_tools.authoring.strategies import examples, families, small_inputs

SWEPT_SIZES = 256
FAMILY_BATCH, SMALL_BATCH = 300, 20


def inputs(package: Package, rng: Random) -> Iterator[Values]:
    """Designed inputs and new corners in turn, for ever."""
    if any(field.metric for field in package.problem.outputs):
        # Only the setter's families promise data on which a good method reaches the metric's mark.
        cases = [case for group in package.problem.groups[1:] for case in group.cases]
        yield from _drawn(package.problem, ((c, rng.getrandbits(64)) for c in cycle(cases)))
    for pair in zip(_designed(package.problem, rng), _corners(package, rng)):
        yield from filter(None, pair)


def _corners(package: Package, rng: Random) -> Iterator[Values | None]:
    """The chosen corners with other digits, then changes to those and new ones. None is a miss."""
    problem = package.problem
    cases = [case for _, case in declared(package)] or [Corners()]
    chosen = kept_recipes(package)

    def recipes() -> Iterator[str]:
        yield from chosen
        yield from lone_recipes(problem)
        while True:
            for recipe in random_recipes(problem, rng):
                yield recipe
                yield varied(problem, rng.choice(chosen or [recipe]), recipe, rng)

    for recipe in recipes():
        drawn = corners(problem, rng.choice(cases), [recipe], str(rng.random()))
        yield next((values for _, values in drawn), None)


def _designed(problem: Problem, rng: Random) -> Iterator[Values]:
    """Each family once, each value of each size once, and then Hypothesis's choices for ever."""
    cases = [case for group in problem.groups if group.name != SAMPLE for case in group.cases]
    yield from _drawn(problem, ((case, rng.getrandbits(64)) for case in cases))
    yield from _drawn(problem, ((case, rng.getrandbits(64)) for case in _every_size(problem)))
    while True:
        yield from examples(small_inputs(problem), SMALL_BATCH, rng)
        recipes = examples(families(problem), FAMILY_BATCH, rng)
        yield from _drawn(problem, ((case, seed ^ rng.getrandbits(64)) for case, seed in recipes))


def _every_size(problem: Problem) -> Iterator[Case]:
    sizes = [field for field in problem.inputs if isinstance(field, Size)]

    def at(size: Size, step: int) -> Callable[[Values], int]:
        return lambda earlier: int(size.bounds(earlier)[0] + step)

    for step in range(SWEPT_SIZES):
        yield from (Case("size", **{size.name: at(size, step)}) for size in sizes)


def _drawn(problem: Problem, recipes: Iterable[tuple[Case, int]]) -> Iterator[Values]:
    for case, seed in recipes:
        values = None
        # A family need not make sense at a size that its author did not choose.
        with suppress(BadInput, ArithmeticError, LookupError, ValueError):
            values = draw(problem, case, Random(seed))
        if values:
            yield values
