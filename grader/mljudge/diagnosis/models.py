"""A right solution with known mistakes made in it, as a function from inputs to outputs."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from types import CodeType
from typing import Any

from mljudge.diagnosis.evidence import Run
from mljudge.errors import PackageError
from mljudge.packages.native.package import Package
from mljudge.problem import Mistake, Problem, Values
from mljudge.values.shapes import flatten
from mljudge.values.shapes import nest

Prediction = list[float] | Exception
Model = Callable[[Values], Prediction]


class Suspect:
    """Mistakes in the same solution, at most one of which has a parameter.

    Raises PackageError if their edits overlap.
    """

    def __init__(self, package: Package, *mistakes: Mistake) -> None:
        self.mistakes = mistakes
        self.parameter = next((m.parameter for m in mistakes if m.parameter), None)
        fixed = [mistake._replace(parameter=None) for mistake in mistakes]
        self._solution = package.solution(mistakes[0].of).edited(*fixed)
        self._models: dict[float | None, Model] = {}
        self._predictions: dict[tuple[float | None, Run], Prediction] = {}

    @cached_property
    def _code(self) -> CodeType:
        return compile(self._solution.code, f"<{self._solution.name}>", "exec")

    def model(self, value: float | None = None) -> Model:
        """The outputs for any input, with the parameter at a value."""
        if value not in self._models:
            namespace: dict[str, Any] = {"__name__": "mistake", "VALUE": value}
            self._models[value] = lambda values: self._solve(namespace, values)
        return self._models[value]

    def predict(self, run: Run, value: float | None = None) -> Prediction:
        """The outputs for a test."""
        if (value, run) not in self._predictions:
            self._predictions[value, run] = self.model(value)(run.values)
        return self._predictions[value, run]

    def _solve(self, namespace: dict[str, Any], values: Values) -> Prediction:
        # Unlike a right solution, a mistake may give outputs of any shape.
        outputs = self._solution.problem.outputs
        try:
            if "solve" not in namespace:
                exec(self._code, namespace)
            result = namespace["solve"](**self._solution.arguments(namespace["solve"], values))
            numbers: list[float] = []
            for field, part in zip(outputs, result if len(outputs) > 1 else [result], strict=True):
                numbers += map(round if field.integer else float, flatten(part))
        except Exception as error:
            return error.with_traceback(None)
        return numbers


def right_model(run: Run) -> Model:
    """The true outputs, for inputs as large as this run's."""

    def solve(values: Values) -> Prediction:
        try:
            return run.package.truth(values, run.size)
        except PackageError as error:
            return error

    return solve


def mapped(problem: Problem, values: Values, change: Callable[[float], float]) -> Values:
    """An input with each real number changed."""
    return values | {
        field.name: nest(list(map(change, flatten(values[field.name]))), field.shape(values))
        for field in problem.inputs
        if not field.integer
    }


def shaken(problem: Problem, values: Values, error: float, seed: int) -> Values:
    """An input with each real number off by a random relative error up to the one given."""
    random = Random(seed).random
    return mapped(problem, values, lambda value: value + value * error * (2 * random() - 1))
