from typing import Any

import torch

from torch_transformer import double, later_tokens, torch_block


def solve(
    heads: int,
    tokens: Any,
    embedding: Any,
    positions: Any,
    attn: Any,
    w1: Any,
    b1: Any,
    w2: Any,
    b2: Any,
    gain: Any,
    bias: Any,
    w_out: Any,
) -> Any:
    x = torch.nn.functional.embedding(torch.tensor(tokens), double(embedding)) + double(positions)
    for weights in zip(attn, w1, b1, w2, b2, gain, bias):
        x = torch_block(weights, heads)(x, src_mask=later_tokens(len(tokens)))
    return torch.softmax(x @ double(w_out), dim=1)
