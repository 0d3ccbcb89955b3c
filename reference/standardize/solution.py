import numpy as np

from arrays import Array

CONSTANT_BELOW = 1e-4


def solve(x_train: Array, x_valid: Array, x_test: Array) -> list[Array]:
    """Three sets (examples, d), each standardized by the first one's statistics."""
    mean, deviation = x_train.mean(axis=0), x_train.std(axis=0)
    scale = np.where(deviation < CONSTANT_BELOW, 1, deviation)
    return [(x - mean) / scale for x in (x_train, x_valid, x_test)]
