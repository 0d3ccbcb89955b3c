import numpy as np

from arrays import Array


def solve(y_train: Array, x_train: Array, x_test: Array) -> Array:
    """The class of the training point (n, 2) that is nearest to each held-out point (m, 2)."""
    distances = np.linalg.norm(x_test[:, None] - x_train, axis=2)
    return y_train[distances.argmin(axis=1)]
