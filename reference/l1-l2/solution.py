import numpy as np

from arrays import Array


def solve(lr: float, strength: float, w: Array, g: Array) -> tuple[Array, ...]:
    """Both penalties of the weights (n), and the weights after a step under each."""
    moved = w - lr * g
    w_l1 = np.sign(moved) * np.maximum(np.abs(moved) - lr * strength, 0)
    w_l2 = w - lr * (g + 2 * strength * w)
    return strength * np.abs(w).sum(), strength * (w**2).sum(), w_l1, w_l2
