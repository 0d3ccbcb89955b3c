import numpy as np

from arrays import Array
from reference.activations.solution import sigmoid


def solve(
    n: int, steps: int, lr: float, x: Array, y: Array, w: Array, b: float
) -> tuple[list[float], Array, float]:
    """Fit examples (n, d) to labels (n): the losses (steps), the weights (d) and the bias."""
    losses = []
    for _ in range(steps):
        z = x @ w + b
        losses.append(np.mean(np.logaddexp(0, z) - y * z))
        p = sigmoid(z)
        dz = (p - y) / n
        w = w - lr * (x.T @ dz)
        b = b - lr * dz.sum()
    return losses, w, b
