"""Outputs that are scored by how near they come to the answer."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from mljudge.values.rules import Judgement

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

    def judge(self, name: str, got: list[Any], expected: list[Any]) -> Judgement:
        """The judgement of a named output's entries, which are as many as expected."""
        pairs, count = list(zip(got, expected)), len(got) or 1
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
        message = f"{name}: the {METRICS[self.name]} is {value:.4g}, and should be {self.goal}"
        return Judgement(score + 0, message * (score < 1))
