from plain_layers import (
    Matrix,
    Vector,
    dot,
    transpose,
)


def solve(
    n: int,
    batch: int,
    lr: float,
    x: Matrix,
    y: Vector,
    w: Vector,
    b: float,
    shuffles: list[list[int]],
) -> tuple[int, Vector, float]:
    updates = 0
    for order in shuffles:
        for start in range(0, n, batch):
            chosen = order[start : start + batch]
            misses = [dot(x[i], w) + b - y[i] for i in chosen]
            rate = 2 * lr / len(chosen)
            columns = transpose([x[i] for i in chosen])
            w = [weight - rate * dot(misses, column) for weight, column in zip(w, columns)]
            b -= rate * sum(misses)
            updates += 1
    return updates, w, b
