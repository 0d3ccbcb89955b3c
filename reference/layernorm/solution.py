import numpy as np

from arrays import Array

EPSILON = 1e-5


def solve(x: Array) -> Array:
    """Normalize a vector (n) to mean 0 and variance just under 1."""
    # Centring first keeps the digits that large, close values differ in.
    centred = x - x.mean()
    variance = np.mean(centred**2)
    return centred / np.sqrt(variance + EPSILON)
