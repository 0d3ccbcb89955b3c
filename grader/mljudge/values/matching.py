"""Outputs that are right in more than one way: up to sign or order, or by a metric."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from mljudge.values.judgement import Judgement
from mljudge.values.outputs import Output
from mljudge.values.shapes import chunks

METRICS = {"accuracy": "accuracy", "rmse": "root mean square error", "mae": "mean absolute error"}


class Metric(NamedTuple):
    """Scores an output by its "accuracy", "rmse" or "mae" against the answer.

    It earns all or nothing by a `threshold`, or rises along a `scale` from the value that earns
    nothing to the one that earns all.
    """

    name: str
    threshold: float | None = None
    scale: tuple[float, float] | None = None

    @property
    def goal(self) -> str:
        """What earns the full score, in words."""
        full = self.scale[1] if self.scale else self.threshold
        return f"at {'least' if self.name == 'accuracy' else 'most'} {full:g}"

    def judge(self, got: Output, expected: Output) -> Judgement:
        """The judgement of an output with the answer's shape."""
        pairs, count = list(zip(got.flat, expected.flat)), len(got.flat) or 1
        if self.name == "accuracy":
            value = 1 - sum(a != b for a, b in pairs) / count
        elif self.name == "mae":
            value = sum(abs(a - b) for a, b in pairs) / count
        else:
            value = math.sqrt(sum((a - b) * (a - b) / count for a, b in pairs))
        value = float(f"{value:.12g}")  # So that 9 of 10 is not under 0.9.
        if self.scale:
            score = min(max((value - self.scale[0]) / (self.scale[1] - self.scale[0]), 0), 1)
        else:
            bound = self.threshold or 0
            score = value >= bound if self.name == "accuracy" else value <= bound
        message = (
            f"{got.field.name}: the {METRICS[self.name]} is {value:.4g}, and should be {self.goal}"
        )
        return Judgement(score + 0, message * (score < 1))


def aligned(got: Output, expected: Output, same: Callable[[Any, Any], bool]) -> list[Any]:
    """The entries of `got`, with the signs or in the order that its field allows and that fit best.

    The two have one shape, and `same` compares an entry with an expected one.
    """
    field, shape, flat = got
    if not (field.up_to and flat):
        return flat
    length = math.prod(shape[1:] if field.up_to == "order" else shape[-1:])
    rows, wanted = chunks(flat, length), chunks(expected.flat, length)

    def alike(row: list[Any], other: list[Any]) -> bool:
        return all(map(same, row, other))

    if field.up_to == "order":
        rows = _paired(rows, wanted, alike)
    else:
        rows = [
            [-entry for entry in row]
            if not alike(row, other) and sum(a * b for a, b in zip(row, other)) < 0
            else row
            for row, other in zip(rows, wanted)
        ]
    return [entry for row in rows for entry in row]


def _paired(rows: list[Any], wanted: list[Any], alike: Callable[[Any, Any], bool]) -> list[Any]:
    """The rows in an order in which each is like its wanted one, if there is such an order."""
    places = range(len(rows))
    ranked = sorted(places, key=wanted.__getitem__)
    rows = [row for _, row in sorted(zip(ranked, sorted(rows)))]

    def fits(at: int) -> bool:
        return alike(rows[at], wanted[at])

    # Sorting may cross rows that start alike. A chain of exchanges mends each such place.
    for start in (at for at in places if not fits(at)):
        chains, seen = [[start]], {start}
        for chain in chains:
            givers = [at for at in places if alike(rows[at], wanted[chain[-1]])]
            spare = [at for at in givers if not fits(at)][:1]
            if spare:
                break
            chains += [[*chain, at] for at in givers if at not in seen]
            seen.update(givers)
        else:
            break
        cycle = list(dict.fromkeys(chain + spare))
        for at, row in zip(cycle, [rows[at] for at in cycle[1:] + cycle[:1]]):
            rows[at] = row
    return rows
