"""Shrink a failing input to the fewest, simplest values, keeping it valid.

Hypothesis shrinks the choices behind an input, which for a family is only a seed. Working on the
declared shapes instead can drop the same row from every array that shares a size.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from mljudge.problem import Case, Problem, Values
from mljudge.values.fields import BadInput, Field, Size
from mljudge.values.shapes import flatten
from mljudge_tools.authoring.drawing import draw


class Shrinker:
    """`best` is always valid and failing, so `fails` may raise to end the search early."""

    def __init__(self, problem: Problem, values: Values, fails: Callable[[Values], bool]) -> None:
        self.problem, self.best, self.fails = problem, values, fails

    def run(self) -> None:
        """Shrink until no step helps."""
        before = None
        while before != self.best:
            before = self.best
            for field in self.problem.inputs:
                if isinstance(field, Size):
                    self._drop_indices(field)
            for step in self._clear_runs, self._simplify_entries:
                for field in self.problem.inputs:
                    if not isinstance(field, Size) and not field.law:
                        step(field)

    def _drop_indices(self, size: Size) -> None:
        length = self.best[size.name]
        while length:
            start = 0
            while start + length <= (count := self.best[size.name]):
                kept = [*range(start), *range(start + length, count)]
                if not self._attempt(size, [len(kept)], kept):
                    start += length
            length //= 2

    def _clear_runs(self, field: Field) -> None:
        length = len(flatten(self.best[field.name]))
        while length > 1 and not field.text:
            for start in range(0, len(flatten(self.best[field.name])), length):
                flat = flatten(self.best[field.name])
                run = flat[start : start + length]
                if any(run):
                    flat[start : start + length] = [type(entry)(0) for entry in run]
                    self._attempt(field, flat)
            length //= 2

    def _simplify_entries(self, field: Field) -> None:
        for at in range(len(flatten(self.best[field.name]))):
            flat = flatten(self.best[field.name])
            low, high = field.bounds(self.best)
            for simpler in field.simpler(flat[at], low, high):
                if self._attempt(field, [*flat[:at], simpler, *flat[at + 1 :]]):
                    break

    def _attempt(self, changed: Field, flat: list[Any], kept: list[int] | None = None) -> bool:
        """Try a new value for one field, cutting the later ones to fit it."""
        old = self.best

        def fitted(field: Field) -> Callable[[Values], Any]:
            def wish(earlier: Values) -> Any:
                if field is changed:
                    return flat
                picks = [
                    kept if kept is not None and axis == changed.name else list(range(length))
                    for axis, length in zip(field.axes, field.shape(earlier))
                ]
                low, high = field.bounds(earlier)
                return [field.clamp(entry, low, high) for entry in _pick(old[field.name], picks)]

            return wish

        wishes = {field.name: fitted(field) for field in self.problem.inputs}
        # A permutation or a distribution rarely survives cutting, so failing that it is redrawn.
        lawless = {f.name: wishes[f.name] for f in self.problem.inputs if not f.law}
        for fields in wishes, lawless:
            try:
                values = draw(self.problem, Case("shrunk", **fields), Random(0))
            except (BadInput, IndexError):
                continue
            if values == old or not self.fails(values):
                return False
            self.best = values
            return True
        return False


def _pick(value: Any, picks: list[list[int]]) -> list[Any]:
    if not picks:
        return [value]
    return [entry for index in picks[0] for entry in _pick(value[index], picks[1:])]
