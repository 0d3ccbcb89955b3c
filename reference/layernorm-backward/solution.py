import numpy as np

from arrays import Array

EPSILON = 1e-5


def solve(x: Array, gain: Array, dy: Array) -> tuple[Array, Array, Array]:
    """The gradients for x (n, d), the gain (d) and the bias (d)."""
    centred = x - x.mean(axis=1, keepdims=True)
    sigma = np.sqrt(np.mean(centred**2, axis=1, keepdims=True) + EPSILON)
    x_hat = centred / sigma
    g = gain * dy
    through_mean = g.mean(axis=1, keepdims=True)
    through_sigma = x_hat * np.mean(g * x_hat, axis=1, keepdims=True)
    dx = (g - through_mean - through_sigma) / sigma
    return dx, (dy * x_hat).sum(axis=0), dy.sum(axis=0)
