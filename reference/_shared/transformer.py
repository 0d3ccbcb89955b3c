"""Attention and the Transformer block in NumPy. A matrix has one row for each token."""

from collections.abc import Callable

import numpy as np

from layers import Array, layer_norm, relu, softmax

Weigh = Callable[[Array], Array]


def causal_softmax(scores: Array) -> Array:
    """Attention weights (n, n) with which token i sees only tokens 0 to i."""
    visible = np.tril(np.ones(scores.shape, bool))
    return softmax(np.where(visible, scores, -np.inf))


def attention(q: Array, k: Array, v: Array, weigh: Weigh = softmax) -> Array:
    """For each query (n, dk), a mean of the values (m, dv), weighted by their keys (m, dk)."""
    scores = q @ k.T / np.sqrt(k.shape[1])
    return weigh(scores) @ v


def multi_head(x: Array, memory: Array, attn: Array, heads: int, weigh: Weigh = softmax) -> Array:
    """Tokens (n, d) attend to a memory (m, d). `attn` holds the four projections (d, d)."""
    wq, wk, wv, wo = attn
    parts = [np.hsplit(whole, heads) for whole in (x @ wq, memory @ wk, memory @ wv)]
    results = [attention(q, k, v, weigh) for q, k, v in zip(*parts)]
    return np.hstack(results) @ wo


def feed_forward(x: Array, w1: Array, b1: Array, w2: Array, b2: Array) -> Array:
    return relu(x @ w1 + b1) @ w2 + b2


def add_norm(x: Array, update: Array, gain: Array, bias: Array) -> Array:
    return layer_norm(x + update) * gain + bias


def block(x: Array, weights: tuple[Array, ...], heads: int, weigh: Weigh = softmax) -> Array:
    """One post-norm block on tokens (n, d)."""
    attn, w1, b1, w2, b2, gain, bias = weights
    x = add_norm(x, multi_head(x, x, attn, heads, weigh), gain[0], bias[0])
    return add_norm(x, feed_forward(x, w1, b1, w2, b2), gain[1], bias[1])
