from layers import Array
from transformer import block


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
