from arrays import Array
from reference.masked_self_attention.solution import causal_softmax
from reference.softmax_cross_entropy.solution import softmax
from reference.transformer_block.solution import block


def solve(
    heads: int,
    tokens: Array,
    embedding: Array,
    positions: Array,
    attn: Array,
    w1: Array,
    b1: Array,
    w2: Array,
    b2: Array,
    gain: Array,
    bias: Array,
    w_out: Array,
) -> Array:
    """Next-token probabilities (n, vocab) after each prefix of the tokens (n)."""
    x = embedding[tokens] + positions
    for weights in zip(attn, w1, b1, w2, b2, gain, bias):
        x = block(x, weights, heads, causal_softmax)
    return softmax(x @ w_out)
