import numpy as np

from arrays import Array
from reference.masked_self_attention.solution import causal_softmax
from reference.multi_head_attention.solution import multi_head
from reference.softmax_cross_entropy.solution import cross_entropy
from reference.transformer_block.solution import add_norm, block, feed_forward


def embed(tokens: Array, embedding: Array) -> Array:
    """The tokens' vectors (n, d) plus sinusoidal positions."""
    x = embedding[tokens]
    t, j = np.indices(x.shape)
    angle = t / 1e4 ** ((j - j % 2) / x.shape[1])
    return x + np.where(j % 2, np.cos(angle), np.sin(angle))


def decoder_block(y: Array, memory: Array, weights: tuple[Array, ...], heads: int) -> Array:
    attn, w1, b1, w2, b2, gain, bias, cross, cross_gain, cross_bias = weights
    y = add_norm(y, multi_head(y, y, attn, heads, causal_softmax), gain[0], bias[0])
    y = add_norm(y, multi_head(y, memory, cross, heads), cross_gain, cross_bias)
    return add_norm(y, feed_forward(y, w1, b1, w2, b2), gain[1], bias[1])


def solve(
    heads: int,
    enc: int,
    start: int,
    source: Array,
    target: Array,
    embedding: Array,
    attn: Array,
    w1: Array,
    b1: Array,
    w2: Array,
    b2: Array,
    gain: Array,
    bias: Array,
    cross: Array,
    cross_gain: Array,
    cross_bias: Array,
    w_out: Array,
) -> tuple[Array, Array]:
    """Logits (m, vocab) for the target (m) given the source (n), and their mean loss."""
    blocks = list(zip(attn, w1, b1, w2, b2, gain, bias))
    memory = embed(source, embedding)
    for weights in blocks[:enc]:
        memory = block(memory, weights, heads)
    y = embed([start, *target[:-1]], embedding)
    for weights, extra in zip(blocks[enc:], zip(cross, cross_gain, cross_bias)):
        y = decoder_block(y, memory, weights + extra, heads)
    logits = y @ w_out
    return logits, cross_entropy(logits, target)
