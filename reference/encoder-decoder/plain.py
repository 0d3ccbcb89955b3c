import math

from plain_layers import Matrix, add, cross_entropy, matmul
from plain_transformer import add_norm, block, feed_forward, multi_head


def embed(tokens: list[int], embedding: Matrix) -> Matrix:
    d = len(embedding[0])
    rates = [10000 ** (-even / d) for even in range(0, d, 2)]
    return [
        add(embedding[token], [wave(t * rate) for rate in rates for wave in (math.sin, math.cos)])
        for t, token in enumerate(tokens)
    ]


def solve(
    heads: int,
    enc: int,
    dec: int,
    start: int,
    source: list[int],
    target: list[int],
    embedding: Matrix,
    attn: list[list[Matrix]],
    w1: list[Matrix],
    b1: Matrix,
    w2: list[Matrix],
    b2: Matrix,
    gain: list[Matrix],
    bias: list[Matrix],
    cross: list[list[Matrix]],
    cross_gain: Matrix,
    cross_bias: Matrix,
    w_out: Matrix,
) -> tuple[Matrix, float]:
    memory = embed(source, embedding)
    for i in range(enc):
        weights = attn[i], w1[i], b1[i], w2[i], b2[i], gain[i], bias[i]
        memory = block(memory, weights, heads, causal=False)
    y = embed([start, *target[:-1]], embedding)
    for c, i in enumerate(range(enc, enc + dec)):
        y = add_norm(y, multi_head(y, y, attn[i], heads, causal=True), gain[i][0], bias[i][0])
        gathered = multi_head(y, memory, cross[c], heads, causal=False)
        y = add_norm(y, gathered, cross_gain[c], cross_bias[c])
        y = add_norm(y, feed_forward(y, w1[i], b1[i], w2[i], b2[i]), gain[i][1], bias[i][1])
    logits = matmul(y, w_out)
    return logits, cross_entropy(logits, target)
