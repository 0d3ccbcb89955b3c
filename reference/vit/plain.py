from itertools import product

from plain_layers import Matrix, Vector, add, affine, softmax, transpose
from plain_transformer import block


def solve(
    c: int,
    rows: int,
    cols: int,
    s: int,
    heads: int,
    image: list[Matrix],
    w_patch: Matrix,
    b_patch: Vector,
    row_pos: Matrix,
    col_pos: Matrix,
    attn: list[list[Matrix]],
    w1: list[Matrix],
    b1: Matrix,
    w2: list[Matrix],
    b2: Matrix,
    gain: list[Matrix],
    bias: list[Matrix],
    w_out: Matrix,
    b_out: Vector,
) -> Vector:
    projection = transpose(w_patch)
    x = []
    for i, j in product(range(rows), range(cols)):
        pixels = product(range(c), range(s), range(s))
        patch = [image[k][i * s + u][j * s + v] for k, u, v in pixels]
        x.append(add(affine(projection, patch, b_patch), add(row_pos[i], col_pos[j])))
    for weights in zip(attn, w1, b1, w2, b2, gain, bias):
        x = block(x, weights, heads, causal=False)
    pooled = [sum(column) / len(x) for column in transpose(x)]
    return softmax(affine(transpose(w_out), pooled, b_out))
