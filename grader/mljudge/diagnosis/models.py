"""A right solution with known mistakes made in it, as a function from inputs to outputs."""

from collections.abc import Callable
from functools import partial
from random import Random

from mljudge.diagnosis.evidence import Run, numbers_of
from mljudge.errors import PackageError
from mljudge.packages.native.answers import true_outputs
from mljudge.packages.native.package import Package
from mljudge.packages.native.solution import Solution
from mljudge.problem import Mistake, Problem, Values
from mljudge.values.outputs import Output, returned_parts
from mljudge.values.shapes import flatten, nest

Prediction = list[float] | Exception
Model = Callable[[Values], Prediction]


class Suspect:
    """Mistakes in the same solution, at most one of which has a parameter.

    Raises PackageError if their edits overlap.
    """

    def __init__(self, package: Package, *mistakes: Mistake) -> None:
        self.mistakes = mistakes
        self.parameter = next((m.parameter for m in mistakes if m.parameter), None)
        self._right = package.solution(mistakes[0].of)
        self._solution = self._right.edited(*mistakes)
        self._models: dict[float | None, Model] = {}
        self._predictions: dict[tuple[float | None, Run], Prediction] = {}

    def model(self, value: float | None = None) -> Model:
        """The outputs for any input, with the parameter at a value."""
        if value not in self._models:
            solution = self._solution
            if value is not None:
                solution = self._right.edited(*self.mistakes, value=value)
            self._models[value] = partial(_solve, solution)
        return self._models[value]

    def predict(self, run: Run, value: float | None = None) -> Prediction:
        """The outputs for a test."""
        if (value, run) not in self._predictions:
            prediction = self.model(value)(run.values)
            if isinstance(prediction, list):
                prediction = run.aligned(prediction, run.numbers or run.answer)
            self._predictions[value, run] = prediction
        return self._predictions[value, run]


def _solve(solution: Solution, values: Values) -> Prediction:
    # Unlike a right solution, a mistake may give outputs of any shape.
    outputs = solution.problem.outputs
    try:
        parts = map(flatten, returned_parts(outputs, solution.call(values)))
        return numbers_of(Output(field, [], flat) for field, flat in zip(outputs, parts))
    except Exception as error:
        return error.with_traceback(None)


def right_model(run: Run) -> Model:
    """The true outputs, for inputs as large as this run's."""

    def solve(values: Values) -> Prediction:
        try:
            return numbers_of(true_outputs(run.package, values, run.size))
        except PackageError as error:
            return error

    return solve


def mapped(problem: Problem, values: Values, change: Callable[[float], float]) -> Values:
    """An input with each real number changed."""
    return values | {
        field.name: nest(list(map(change, flatten(values[field.name]))), field.shape(values))
        for field in problem.inputs
        if field.real
    }


def shaken(problem: Problem, values: Values, error: float, seed: int) -> Values:
    """An input with each real number off by a random relative error up to the one given."""
    random = Random(seed).random
    return mapped(problem, values, lambda value: value + value * error * (2 * random() - 1))
