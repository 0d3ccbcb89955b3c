import math

from plain_layers import (
    Vector,
)


def solve(max_norm: float, sizes: list[int], g: Vector) -> tuple[float, Vector]:
    def shrink(part: Vector, length: float) -> Vector:
        return [entry * max_norm / length for entry in part] if length > max_norm else part

    entries = iter(g)
    tensors = [[next(entries) for _ in range(size)] for size in sizes]
    norms = [math.hypot(*part) for part in tensors]
    overall = math.hypot(*norms)
    return overall, [entry for part in tensors for entry in shrink(part, overall)]
