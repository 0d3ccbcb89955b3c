import math

from plain_layers import (
    Vector,
)


def solve(epochs: int, period: int, lr: float, factor: float, k: float) -> tuple[Vector, ...]:
    times = range(epochs)
    return (
        [lr * math.pow(factor, t // period) for t in times],
        [lr * math.pow(factor, t) for t in times],
        [lr / (1 + k * t) for t in times],
    )
