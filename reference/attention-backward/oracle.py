import numpy as np

from arrays import Array


def loss(n: int, m: int, d: int, causal: int, q: Array, k: Array, v: Array, dy: Array) -> Array:
    """A loss whose gradient at the output is dy."""
    logits = np.einsum("bhid,bhjd->bhij", q, k) * d**-0.5
    if causal:
        logits += np.triu(np.full((n, m), -np.inf), 1)
    shares = np.exp(logits - logits.max(3, keepdims=True))
    return np.einsum("bhij,bhje,bhie->", shares / shares.sum(3, keepdims=True), v, dy)
