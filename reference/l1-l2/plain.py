from plain_layers import (
    Vector,
    dot,
)


def solve(lr: float, strength: float, w: Vector, g: Vector) -> tuple[float, float, Vector, Vector]:
    reach = lr * strength
    sparse, dense = [], []
    for weight, slope in zip(w, g):
        u = weight - lr * slope
        sparse.append(u - max(-reach, min(u, reach)))
        dense.append(u - 2 * reach * weight)
    return strength * sum(map(abs, w)), strength * dot(w, w), sparse, dense
