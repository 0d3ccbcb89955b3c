import numpy as np

from arrays import Array
from reference.softmax_cross_entropy.solution import softmax


def attend(q: Array, keys: Array, values: Array, visible: Array) -> Array:
    """Queries (batch, heads, n, d) gather from those of m tokens that `visible` (n, m) allows."""
    scores = q @ keys.swapaxes(2, 3) / np.sqrt(q.shape[3])
    weights = softmax(np.where(visible, scores, -np.inf))
    return weights @ values


def grouped_attention(q: Array, k: Array, v: Array) -> Array:
    """Causal attention of (batch, heads, n, d) to keys and values (batch, kv_heads, n, d)."""
    g = q.shape[1] // k.shape[1]
    keys, values = np.repeat(k, g, axis=1), np.repeat(v, g, axis=1)
    return attend(q, keys, values, np.tri(q.shape[2]))


def solve(q: Array, k: Array, v: Array) -> Array:
    return grouped_attention(q, k, v)
