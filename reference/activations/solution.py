import numpy as np

from layers import Array, relu, sigmoid


def solve(x: Array) -> tuple[Array, ...]:
    """Each activation of x (n), followed by its derivative."""
    s, t = sigmoid(x), np.tanh(x)
    return s, s * (1 - s), t, 1 - t**2, relu(x), np.where(x > 0, 1.0, 0.0)
