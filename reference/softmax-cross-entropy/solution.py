import numpy as np

from arrays import Array


def log_softmax(scores: Array) -> Array:
    """Log-probabilities along the last axis."""
    # Shifting a row leaves its result unchanged and keeps exp finite.
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def softmax(scores: Array) -> Array:
    """Probabilities along the last axis."""
    return np.exp(log_softmax(scores))


def cross_entropy(logits: Array, labels: Array) -> Array:
    """The mean loss of logits (n, classes) against class indices (n)."""
    return -log_softmax(logits)[np.arange(len(labels)), labels].mean()


def solve(n: int, c: int, z: Array, labels: Array) -> tuple[Array, ...]:
    """Probabilities, mean loss and its gradient, for logits (n, c) and classes (n)."""
    p = softmax(z)
    return p, cross_entropy(z, labels), (p - np.eye(c)[labels]) / n
