import numpy as np

from arrays import Array
from reference.cross_attention.solution import attention
from reference.softmax_cross_entropy.solution import softmax


def causal_softmax(scores: Array) -> Array:
    """Attention weights (n, n) with which token i sees only tokens 0 to i."""
    visible = np.tril(np.ones(scores.shape, bool))
    return softmax(np.where(visible, scores, -np.inf))


def solve(x: Array, wq: Array, wk: Array, wv: Array) -> Array:
    """Each token (n, d) gathers values (n, dv) from itself and the tokens before it."""
    q, k, v = x @ wq, x @ wk, x @ wv
    return attention(q, k, v, causal_softmax)
