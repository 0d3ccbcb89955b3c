"""The reference. `solve` takes any of the inputs by name, and returns the outputs in order."""

import numpy as np

from arrays import Array


def solve(x: Array) -> Array:
    return x - np.mean(x, axis=1, keepdims=True)
