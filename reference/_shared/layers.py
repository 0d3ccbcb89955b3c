"""The NumPy layers that problems of several topics use."""

from typing import Any

import numpy as np

# NumPy's stubs give Any for most arithmetic, so a narrower alias would need a cast in each formula.
Array = Any

EPSILON = 1e-5


def relu(x: Array) -> Array:
    return np.maximum(x, 0)


def sigmoid(x: Array) -> Array:
    # This is 1 / (1 + exp(-x)), in a form that cannot overflow.
    return np.exp(-np.logaddexp(0, -x))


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


def layer_norm(x: Array) -> Array:
    """Mean 0 and variance just under 1, along the last axis."""
    # Centring first keeps the digits that large, close values differ in.
    centred = x - x.mean(axis=-1, keepdims=True)
    variance = np.mean(centred**2, axis=-1, keepdims=True)
    return centred / np.sqrt(variance + EPSILON)
