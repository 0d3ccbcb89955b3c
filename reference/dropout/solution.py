import numpy as np

from arrays import Array


def solve(p: float, x: Array, u: Array) -> tuple[Array, Array]:
    """Activations (n, d) in training, given uniform draws (n, d), and in evaluation."""
    return np.where(u < p, 0, x / (1 - p)), x
