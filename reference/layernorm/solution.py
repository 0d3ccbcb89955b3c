import numpy as np

from arrays import Array

EPSILON = 1e-5


def layer_norm(x: Array) -> Array:
    """Mean 0 and variance just under 1, along the last axis."""
    # Centring first keeps the digits that large, close values differ in.
    centred = x - x.mean(axis=-1, keepdims=True)
    variance = np.mean(centred**2, axis=-1, keepdims=True)
    return centred / np.sqrt(variance + EPSILON)


def solve(x: Array) -> Array:
    """Normalize one vector (n)."""
    return layer_norm(x)
