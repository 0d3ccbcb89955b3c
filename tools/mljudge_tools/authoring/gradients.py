"""Prove a gradient output by finite differences of the loss in oracle.py."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from mljudge.packages.native.package import Package
from mljudge.problem import Values
from mljudge.values.outputs import BadOutput, Output

DIRECTIONS = 2
STEPS = [4.0**-power for power in range(5, 21)]  # As shares of the input's largest entry.
# Estimates this close have settled, and the slope may then be a few times as far from them.
SETTLED, SLACK = 1e-5, 10


def gradient_fault(package: Package, values: Values, output: Output) -> tuple[bool, str | None]:
    """Whether differences can tell a gradient on this input, and how they contradict it, if so.

    They cannot at a kink, or where rounding swamps the change in the loss.
    """
    import numpy as np

    oracle, name = package.solution("oracle"), str(output.field.gradient)
    loss, point = oracle.function("loss"), np.array(values[name], float)
    gradient, rng, told = np.reshape(output.flat, point.shape), Random(0), False
    scale = max(np.abs(point).max(initial=0), 1e-3)
    for _ in range(DIRECTIONS):
        direction = scale * np.reshape([rng.uniform(-1, 1) for _ in output.flat], point.shape)

        def along(step: float, direction: Any = direction) -> float:
            moved = values | {name: (point + step * direction).tolist()}
            with oracle.blamed():
                value = oracle.call(moved, loss)
                if shape := tuple(np.shape(value)):
                    raise BadOutput(f"loss must return one number, not an array of shape {shape}")
                return float(value)

        claimed = float((gradient * direction).sum())
        seen = None
        for slope in _settled_slopes(along):
            seen = slope
            if abs(slope - claimed) <= SLACK * SETTLED * np.abs(gradient * direction).sum():
                break
        else:
            if seen is not None:
                return True, (
                    f"{output.field.name} gives the loss a slope of {claimed / scale:.6g} along "
                    f"one direction of {name}, but finite differences give {seen / scale:.6g}"
                )
        told |= seen is not None
    return told, None


def _settled_slopes(along: Callable[[float], float]) -> Iterator[float]:
    """The central differences that agree with the one before, and from both sides."""
    here, before = along(0), None
    for step in STEPS:
        ahead, behind = along(step), along(-step)
        slope = (ahead - behind) / (2 * step)
        bend = abs(ahead + behind - 2 * here) / step
        noise = 1e-15 * abs(here) / step
        if before is not None and abs(slope - before) + noise < SETTLED * abs(slope) > bend / 100:
            yield slope
        before = slope
