import numpy as np


def layernorm(x: np.ndarray) -> np.ndarray:
    return (x - x.mean()) / np.sqrt(x.var() + 1e-5)


def softmax_cross_entropy(
    n: int, c: int, z: np.ndarray, labels: np.ndarray
) -> tuple[np.ndarray, float, np.ndarray]:
    shifted = z - z.max(axis=1, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    p = np.exp(log_p)
    return p, -log_p[np.arange(n), labels].mean(), (p - np.eye(c)[labels]) / n
