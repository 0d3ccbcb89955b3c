import numpy as np

from arrays import Array


def solve(lr: float, eps: float, w: Array, g: Array) -> Array:
    """The weights (d) after each of the gradients (steps, d)."""
    squares = np.cumsum(g**2, axis=0)
    return w - np.cumsum(lr * g / (np.sqrt(squares) + eps), axis=0)
