import numpy as np

from arrays import Array
from reference.cross_attention.solution import Weigh, attention
from reference.softmax_cross_entropy.solution import softmax


def multi_head(x: Array, memory: Array, attn: Array, heads: int, weigh: Weigh = softmax) -> Array:
    """Tokens (n, d) attend to a memory (m, d). `attn` holds the four projections (d, d)."""
    wq, wk, wv, wo = attn
    parts = [np.hsplit(whole, heads) for whole in (x @ wq, memory @ wk, memory @ wv)]
    results = [attention(q, k, v, weigh) for q, k, v in zip(*parts)]
    return np.hstack(results) @ wo


def solve(heads: int, x: Array, wq: Array, wk: Array, wv: Array, wo: Array) -> Array:
    """Self-attention on tokens (n, d), with d / heads columns for each head."""
    return multi_head(x, x, (wq, wk, wv, wo), heads)
