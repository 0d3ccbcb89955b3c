import numpy as np

from arrays import Array


def solve(
    n: int, batch: int, lr: float, x: Array, y: Array, w: Array, b: float, shuffles: Array
) -> tuple[int, Array, float]:
    """Fit weights (d) and a bias to examples (n, d), in the given orders (epochs, n)."""
    iterations = 0
    for shuffle in shuffles:
        for rows in np.split(shuffle, range(batch, n, batch)):
            errors = x[rows] @ w + b - y[rows]
            w = w - lr * 2 * (errors @ x[rows]) / len(rows)
            b = b - lr * 2 * errors.mean()
            iterations += 1
    return iterations, w, b
