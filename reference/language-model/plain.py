from plain_layers import Matrix, add, matmul, softmax
from plain_transformer import block


def solve(
    heads: int,
    tokens: list[int],
    embedding: Matrix,
    positions: Matrix,
    attn: list[list[Matrix]],
    w1: list[Matrix],
    b1: Matrix,
    w2: list[Matrix],
    b2: Matrix,
    gain: list[Matrix],
    bias: list[Matrix],
    w_out: Matrix,
) -> Matrix:
    x = [add(embedding[token], positions[i]) for i, token in enumerate(tokens)]
    for weights in zip(attn, w1, b1, w2, b2, gain, bias):
        x = block(x, weights, heads, causal=True)
    return [softmax(logits) for logits in matmul(x, w_out)]
