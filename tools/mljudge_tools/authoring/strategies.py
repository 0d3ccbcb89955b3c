"""Hypothesis strategies derived from a declaration."""

import math
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, TypeVar

from hypothesis import HealthCheck, Phase, find, given, reject, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import NoSuchExample, Unsatisfiable

from mljudge.problem import SAMPLE, Case, Problem, Values
from mljudge.values.fields import BadInput, Field, Size
from mljudge.values.structured import Tokens
from mljudge_tools.authoring.drawing import draw as draw_case

T = TypeVar("T")
SMALL_SIZES = 6  # Hypothesis chooses each entry itself only in inputs this small.


def _entries(field: Field, values: Values) -> st.SearchStrategy[list[Any]]:
    low, high = field.bounds(values)
    if low > high:
        raise BadInput(f"{field.name} has no valid value")
    if isinstance(field, Size):
        high = min(high, low + SMALL_SIZES - 1)
    entry: st.SearchStrategy[Any]
    if isinstance(field, Tokens):
        entry = st.text(field.alphabet, min_size=low, max_size=high)
    elif field.integer:
        entry = st.integers(low, high)
    else:
        entry = st.floats(low, high, allow_subnormal=False)
    count = math.prod(field.shape(values))
    return st.lists(entry, min_size=count, max_size=count)


@st.composite
def small_inputs(draw: st.DrawFn, problem: Problem) -> Values:
    """A small valid input whose values range over the whole of their bounds."""

    def wish(field: Field) -> Callable[[Values], list[Any]]:
        return lambda earlier: draw(_entries(field, earlier))

    case = Case("any", **{field.name: wish(field) for field in problem.inputs if not field.law})
    try:
        return draw_case(problem, case, Random(draw(st.integers(0, 1 << 32))))
    except BadInput:
        reject()


@st.composite
def families(draw: st.DrawFn, problem: Problem) -> tuple[Case, int]:
    """One of the generator's families, perhaps at any other value of one size, and a seed."""
    cases = [case for group in problem.groups if group.name != SAMPLE for case in group.cases]
    case = draw(st.sampled_from(cases))
    size = draw(st.sampled_from([None, *(f for f in problem.inputs if isinstance(f, Size))]))
    if size:
        case = Case(case.name, **{**case.fields, size.name: (size.low, size.high)})
    return case, draw(st.integers(0, (1 << 64) - 1))


@contextmanager
def searching() -> Iterator[None]:
    """Keep Hypothesis's caches out of the user's folder."""
    with tempfile.TemporaryDirectory() as home:
        set_hypothesis_home_dir(home)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)


def _settings(count: int, *phases: Phase) -> settings:
    return settings(
        max_examples=count,
        phases=phases,
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(HealthCheck),
    )


def examples(strategy: st.SearchStrategy[T], count: int, rng: Random) -> list[T]:
    """Up to `count` of a strategy's values. Call it while `searching`."""
    found: list[T] = []

    @seed(rng.getrandbits(64))
    @_settings(count, Phase.generate)
    @given(strategy)
    def collect(example: T) -> None:
        found.append(example)

    try:
        collect()
    except Unsatisfiable:
        return []
    return found


def find_input(problem: Problem, fails: Callable[[Values], bool], count: int) -> Values | None:
    """The simplest failing input among `count` seeded tries, or None."""
    options = _settings(count, Phase.generate, Phase.shrink)
    with searching():
        try:
            return find(small_inputs(problem), fails, settings=options, random=Random(0))
        except (NoSuchExample, Unsatisfiable):
            return None
