"""Hypothesis strategies derived from a declaration."""

import math
import tempfile
from collections.abc import Callable
from random import Random

from hypothesis import HealthCheck, find, reject, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import NoSuchExample, Unsatisfiable

from mljudge.problem import Case, Problem, Values
from mljudge.schema import BadInput, Field
from mljudge_tools.authoring.drawing import draw as draw_case


def _entries(field: Field, values: Values) -> st.SearchStrategy[list[float]]:
    low, high = field.bounds(values)
    count = math.prod(field.shape(values))
    entry = st.integers(low, high) if field.integer else st.floats(low, high)
    return st.lists(entry, min_size=count, max_size=count)


@st.composite
def inputs(draw: st.DrawFn, problem: Problem) -> Values:
    """Any valid input."""

    def wish(field: Field) -> Callable[[Values], list[float]]:
        return lambda earlier: draw(_entries(field, earlier))

    case = Case("any", **{field.name: wish(field) for field in problem.inputs if not field.law})
    try:
        return draw_case(problem, case, Random(draw(st.integers(0, 1 << 32))))
    except BadInput:
        reject()


def find_input(problem: Problem, fails: Callable[[Values], bool], examples: int) -> Values | None:
    """A small input that fails, or None. The search is seeded and leaves no files."""
    options = settings(
        max_examples=examples, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )
    with tempfile.TemporaryDirectory() as home:
        set_hypothesis_home_dir(home)
        try:
            return find(inputs(problem), fails, settings=options, random=Random(0))
        except (NoSuchExample, Unsatisfiable):
            return None
        finally:
            set_hypothesis_home_dir(None)
