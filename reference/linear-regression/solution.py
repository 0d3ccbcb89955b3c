import numpy as np

from arrays import Array


def solve(d: int, alpha: float, x: Array, y: Array) -> tuple[Array, float]:
    """The weights (d) and the intercept that fit examples (n, d) to targets (n)."""
    x_mean, y_mean = x.mean(axis=0), y.mean()
    centred = x - x_mean
    gram = centred.T @ centred + alpha * np.eye(d)
    w = np.linalg.solve(gram, centred.T @ y)
    b = y_mean - x_mean @ w
    return w, b
