import numpy as np

from arrays import Array
from reference.rnn.solution import rnn_states


def solve(
    limit: int,
    bos: int,
    eos: int,
    source: Array,
    embedding: Array,
    enc_wx: Array,
    enc_wh: Array,
    enc_b: Array,
    dec_wx: Array,
    dec_wh: Array,
    dec_wc: Array,
    dec_b: Array,
    wy: Array,
    by: Array,
) -> tuple[Array, Array, int, list[int]]:
    """The context (m), the decoder's last state (m), and the greedy tokens with their count."""
    context = rnn_states(embedding[source], np.zeros_like(enc_b), enc_wx, enc_wh, enc_b)[-1]
    state, token, tokens = context, bos, []
    for _ in range(limit):
        state = np.tanh(dec_wx @ embedding[token] + dec_wh @ state + dec_wc @ context + dec_b)
        token = (wy @ state + by).argmax()
        tokens.append(token)
        if token == eos:
            break
    return context, state, len(tokens), tokens
