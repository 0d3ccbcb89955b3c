from arrays import Array
from reference.softmax_cross_entropy.solution import softmax
from reference.transformer_block.solution import block


def solve(
    c: int,
    rows: int,
    cols: int,
    s: int,
    heads: int,
    image: Array,
    w_patch: Array,
    b_patch: Array,
    row_pos: Array,
    col_pos: Array,
    attn: Array,
    w1: Array,
    b1: Array,
    w2: Array,
    b2: Array,
    gain: Array,
    bias: Array,
    w_out: Array,
    b_out: Array,
) -> Array:
    """Class probabilities of an image (c, rows * s, cols * s)."""
    patches = image.reshape(c, rows, s, cols, s).transpose(1, 3, 0, 2, 4)
    grid = patches.reshape(rows, cols, c * s * s) @ w_patch + b_patch
    x = (grid + row_pos[:, None] + col_pos).reshape(rows * cols, len(b_patch))
    for weights in zip(attn, w1, b1, w2, b2, gain, bias):
        x = block(x, weights, heads)
    return softmax(x.mean(axis=0) @ w_out + b_out)
