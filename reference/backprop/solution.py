import numpy as np

from arrays import Array
from reference.activations.solution import relu
from reference.softmax_cross_entropy.solution import cross_entropy, softmax


def solve(
    n: int,
    c: int,
    activation: int,
    x: Array,
    labels: Array,
    w1: Array,
    b1: Array,
    w2: Array,
    b2: Array,
) -> tuple[Array, ...]:
    """The loss and its gradients, for examples (n, d) and weights (h, d) and (c, h)."""
    z = x @ w1.T + b1
    a = np.tanh(z) if activation else relu(z)
    logits = a @ w2.T + b2

    dlogits = (softmax(logits) - np.eye(c)[labels]) / n
    dz = (dlogits @ w2) * (1 - a**2 if activation else z > 0)
    loss = cross_entropy(logits, labels)
    return loss, dz.T @ x, dz.sum(axis=0), dlogits.T @ a, dlogits.sum(axis=0)
