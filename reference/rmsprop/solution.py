import numpy as np

from arrays import Array


def solve(lr: float, alpha: float, eps: float, w: Array, g: Array) -> list[Array]:
    """The weights (d) after each of the gradients (steps, d)."""
    square = np.zeros_like(w)
    path = []
    for gradient in g:
        square = alpha * square + (1 - alpha) * gradient**2
        w = w - lr * gradient / (np.sqrt(square) + eps)
        path.append(w)
    return path
