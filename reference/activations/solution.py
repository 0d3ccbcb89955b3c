import numpy as np

from arrays import Array


def relu(x: Array) -> Array:
    return np.maximum(x, 0)


def sigmoid(x: Array) -> Array:
    # This is 1 / (1 + exp(-x)), in a form that cannot overflow.
    return np.exp(-np.logaddexp(0, -x))


def solve(x: Array) -> tuple[Array, ...]:
    """Each activation of x (n), followed by its derivative."""
    s, t = sigmoid(x), np.tanh(x)
    return s, s * (1 - s), t, 1 - t**2, relu(x), np.where(x > 0, 1.0, 0.0)
