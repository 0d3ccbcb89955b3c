import numpy as np

from arrays import Array


def rope(x: Array, base: float, offset: int) -> Array:
    """Rotate neighbouring pairs of (batch, heads, n, d), with the first token at `offset`."""
    n, d = x.shape[2:]
    positions = offset + np.arange(n)
    theta = base ** (-np.arange(0, d, 2) / d)
    angles = np.outer(positions, theta)
    cos, sin = np.cos(angles), np.sin(angles)
    first, second = x[..., 0::2], x[..., 1::2]
    turned = first * cos - second * sin, first * sin + second * cos
    return np.stack(turned, axis=-1).reshape(x.shape)


def solve(offset: int, base: float, x: Array) -> Array:
    return rope(x, base, offset)
