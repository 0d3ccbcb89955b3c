from plain_layers import Matrix, Vector, affine
from plain_recurrence import rnn_cell, unroll


def solve(
    limit: int,
    bos: int,
    eos: int,
    source: list[int],
    embedding: Matrix,
    enc_wx: Matrix,
    enc_wh: Matrix,
    enc_b: Vector,
    dec_wx: Matrix,
    dec_wh: Matrix,
    dec_wc: Matrix,
    dec_b: Vector,
    wy: Matrix,
    by: Vector,
) -> tuple[Vector, Vector, int, list[int]]:
    """The context, the decoder's last state, and the greedy tokens with their count."""
    zeros = [0.0] * len(enc_b)
    context = unroll([embedding[word] for word in source], zeros, enc_wx, enc_wh, enc_b)[-1]
    offset = affine(dec_wc, context, dec_b)
    state, token = context, bos
    tokens: list[int] = []
    while len(tokens) < limit and eos not in tokens:
        state = rnn_cell(embedding[token], state, dec_wx, dec_wh, offset)
        logits = affine(wy, state, by)
        token = logits.index(max(logits))
        tokens.append(token)
    return context, state, len(tokens), tokens
