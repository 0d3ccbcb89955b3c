import math

from plain_layers import (
    Vector,
    sigmoid,
)


def solve(x: Vector) -> tuple[Vector, ...]:
    sigmoids = [sigmoid(value) for value in x]
    tanhs = [math.tanh(value) for value in x]
    return (
        sigmoids,
        [s * (1 - s) for s in sigmoids],
        tanhs,
        [1 - t * t for t in tanhs],
        [max(value, 0.0) for value in x],
        [1.0 if value > 0 else 0.0 for value in x],
    )
