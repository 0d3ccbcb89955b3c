import numpy as np

from arrays import Array

EPSILON = 1e-5
AXES = (0, 2, 3)


def channel_mean(values: Array) -> Array:
    return values.mean(axis=AXES, keepdims=True)


def solve(x: Array, gain: Array, dy: Array) -> tuple[Array, Array, Array]:
    """The gradients for x (n, c, h, w), the gain (c) and the bias (c)."""
    centred = x - channel_mean(x)
    sigma = np.sqrt(channel_mean(centred**2) + EPSILON)
    x_hat = centred / sigma
    g = gain[:, None, None] * dy
    through_mean = channel_mean(g)
    through_sigma = x_hat * channel_mean(g * x_hat)
    dx = (g - through_mean - through_sigma) / sigma
    return dx, (dy * x_hat).sum(axis=AXES), dy.sum(axis=AXES)
