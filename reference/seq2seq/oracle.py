import torch

from plain_layers import Matrix, Vector
from torch_recurrence import doubles, torch_states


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
) -> tuple[torch.Tensor, torch.Tensor, int, list[int]]:
    table, *encoder = doubles(embedding, [0] * len(enc_b), enc_wx, enc_wh, enc_b)
    context = state = torch_states(table[source], *encoder)[-1]
    # The decoder is an ordinary cell whose input is the token's vector and the context.
    decoder = [torch.hstack(doubles(dec_wx, dec_wc)), *doubles(dec_wh, dec_b)]
    head, tokens = doubles(wy, by), [bos]
    while len(tokens) <= limit and eos not in tokens[1:]:
        (state,) = torch_states(torch.cat([table[tokens[-1]], context])[None], state, *decoder)
        tokens.append(int(torch.nn.functional.linear(state, *head).argmax()))
    return context, state, len(tokens) - 1, tokens[1:]
