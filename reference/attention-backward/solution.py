import numpy as np

from arrays import Array
from reference.softmax_cross_entropy.solution import softmax


def solve(
    n: int, m: int, d: int, causal: int, q: Array, k: Array, v: Array, dy: Array
) -> tuple[Array, Array, Array]:
    """The gradients for q (batch, heads, n, d), k (..., m, d) and v (..., m, e)."""
    scores = q @ k.swapaxes(2, 3) / np.sqrt(d)
    if causal:
        scores = np.where(np.tri(n, m), scores, -np.inf)
    p = softmax(scores)
    dv = p.swapaxes(2, 3) @ dy
    dp = dy @ v.swapaxes(2, 3)
    ds = p * (dp - np.sum(p * dp, axis=3, keepdims=True))
    dq = ds @ k / np.sqrt(d)
    dk = ds.swapaxes(2, 3) @ q / np.sqrt(d)
    return dq, dk, dv
