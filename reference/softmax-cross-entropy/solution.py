import numpy as np

from layers import Array, cross_entropy, softmax


def solve(n: int, c: int, z: Array, labels: Array) -> tuple[Array, ...]:
    """Probabilities, mean loss and its gradient, for logits (n, c) and classes (n)."""
    p = softmax(z)
    return p, cross_entropy(z, labels), (p - np.eye(c)[labels]) / n
