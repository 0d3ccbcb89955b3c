import numpy as np

from arrays import Array


def solve(k: int, q: Array, draft: Array, p: Array, u: Array, r: float) -> tuple[int, Array, Array]:
    """The number of accepted tokens, those and the one drawn, and its probabilities (v)."""
    positions = np.arange(k)
    ratio = p[positions, draft] / q[positions, draft]
    accepted = np.cumprod(u < ratio).sum()
    probs = p[accepted]
    if accepted < k:
        residual = np.maximum(p[accepted] - q[accepted], 0)
        probs = residual / residual.sum()
    last = np.argmax(probs.cumsum() > r)
    return accepted, np.append(draft[:accepted], last), probs
