from collections.abc import Callable

import numpy as np

from arrays import Array
from reference.softmax_cross_entropy.solution import softmax

Weigh = Callable[[Array], Array]


def attention(q: Array, k: Array, v: Array, weigh: Weigh = softmax) -> Array:
    """For each query (n, dk), a mean of the values (m, dv), weighted by their keys (m, dk)."""
    scores = q @ k.T / np.sqrt(k.shape[1])
    return weigh(scores) @ v


def solve(x: Array, context: Array, wq: Array, wk: Array, wv: Array) -> Array:
    """Tokens (n, dx) gather values (n, dv) from a context (m, dc)."""
    q, k, v = x @ wq, context @ wk, context @ wv
    return attention(q, k, v)
