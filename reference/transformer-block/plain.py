from plain_layers import Matrix, Vector
from plain_transformer import block


def solve(
    heads: int,
    x: Matrix,
    attn: list[Matrix],
    w1: Matrix,
    b1: Vector,
    w2: Matrix,
    b2: Vector,
    gain: Matrix,
    bias: Matrix,
) -> Matrix:
    return block(x, (attn, w1, b1, w2, b2, gain, bias), heads, causal=False)
