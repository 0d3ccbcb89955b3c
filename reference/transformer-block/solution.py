from arrays import Array
from reference.activations.solution import relu
from reference.cross_attention.solution import Weigh
from reference.layernorm.solution import layer_norm
from reference.multi_head_attention.solution import multi_head
from reference.softmax_cross_entropy.solution import softmax


def feed_forward(x: Array, w1: Array, b1: Array, w2: Array, b2: Array) -> Array:
    return relu(x @ w1 + b1) @ w2 + b2


def add_norm(x: Array, update: Array, gain: Array, bias: Array) -> Array:
    return layer_norm(x + update) * gain + bias


def block(x: Array, weights: tuple[Array, ...], heads: int, weigh: Weigh = softmax) -> Array:
    """One post-norm block on tokens (n, d)."""
    attn, w1, b1, w2, b2, gain, bias = weights
    x = add_norm(x, multi_head(x, x, attn, heads, weigh), gain[0], bias[0])
    return add_norm(x, feed_forward(x, w1, b1, w2, b2), gain[1], bias[1])


def solve(
    heads: int,
    x: Array,
    attn: Array,
    w1: Array,
    b1: Array,
    w2: Array,
    b2: Array,
    gain: Array,
    bias: Array,
) -> Array:
    return block(x, (attn, w1, b1, w2, b2, gain, bias), heads)
