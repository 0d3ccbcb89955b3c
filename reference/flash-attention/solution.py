import numpy as np

from arrays import Array

BLOCK = 64


def solve(n: int, d: int, dv: int, q: Array, k: Array, v: Array) -> Array:
    """Causal attention (n, dv) by the online softmax, one block of keys at a time."""
    # Scores are kept in base 2, because exp2 is quicker than exp.
    q = q / np.sqrt(d) / np.log(2)
    top, total, mixed = np.full(n, -np.inf), np.zeros(n), np.zeros((dv, n))
    for start in range(0, n, BLOCK):
        keys = slice(start, start + BLOCK)
        scores = k[keys] @ q[start:].T  # A column for each query that sees any of these keys.
        scores[np.tril_indices(len(scores), -1)] = -np.inf
        new_top = np.maximum(top[start:], scores.max(axis=0))
        shrink = np.exp2(top[start:] - new_top)
        scores -= new_top
        weights = np.exp2(scores, out=scores)
        total[start:] = total[start:] * shrink + weights.sum(axis=0)
        mixed[:, start:] = mixed[:, start:] * shrink + v[keys].T @ weights
        top[start:] = new_top
    return (mixed / total).T
