import numpy as np

from arrays import Array


def solve(
    lr: float, beta1: float, beta2: float, eps: float, weight_decay: float, w: Array, g: Array
) -> list[Array]:
    """The weights (d) after each of the gradients (steps, d)."""
    m = v = np.zeros_like(w)
    path = []
    for t, gradient in enumerate(g, 1):
        m = beta1 * m + (1 - beta1) * gradient
        v = beta2 * v + (1 - beta2) * gradient**2
        m_hat, v_hat = m / (1 - beta1**t), v / (1 - beta2**t)
        decayed = (1 - lr * weight_decay) * w
        w = decayed - lr * m_hat / (np.sqrt(v_hat) + eps)
        path.append(w)
    return path
