import numpy as np

from arrays import Array


def solve(lr: float, mu: float, w: Array, g: Array) -> list[Array]:
    """The weights (d) after each of the gradients (steps, d)."""
    velocity = np.zeros_like(w)
    path = []
    for gradient in g:
        velocity = mu * velocity + gradient
        w = w - lr * velocity
        path.append(w)
    return path
