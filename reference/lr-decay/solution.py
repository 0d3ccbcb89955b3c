import numpy as np

from arrays import Array


def solve(epochs: int, period: int, lr: float, factor: float, k: float) -> tuple[Array, ...]:
    """The step, exponential and inverse-time rates (epochs)."""
    t = np.arange(epochs)
    return lr * factor ** (t // period), lr * factor**t, lr / (1 + k * t)
