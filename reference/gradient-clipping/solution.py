import numpy as np

from arrays import Array


def solve(max_norm: float, g: Array) -> tuple[float, Array]:
    """The global norm of the gradient entries (n), and those entries clipped."""
    norm = np.sqrt((g**2).sum())
    return norm, g * max_norm / np.maximum(norm, max_norm)
