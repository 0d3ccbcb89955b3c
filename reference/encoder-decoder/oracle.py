from typing import Any

import torch

from torch_transformer import double, later_tokens, torch_block


def embed(tokens: torch.Tensor, table: torch.Tensor) -> torch.Tensor:
    d = table.shape[1]
    rates = 10000 ** (-double(range(0, d, 2)) / d)
    angles = torch.outer(double(range(len(tokens))), rates)
    return table[tokens] + torch.stack([angles.sin(), angles.cos()], dim=2).flatten(1)[:, :d]


def solve(
    heads: int,
    enc: int,
    start: int,
    source: Any,
    target: Any,
    embedding: Any,
    attn: Any,
    w1: Any,
    b1: Any,
    w2: Any,
    b2: Any,
    gain: Any,
    bias: Any,
    cross: Any,
    cross_gain: Any,
    cross_bias: Any,
    w_out: Any,
) -> Any:
    blocks = list(zip(attn, w1, b1, w2, b2, gain, bias))
    encoder = torch.nn.Sequential(*(torch_block(weights, heads) for weights in blocks[:enc]))
    memory = encoder(embed(torch.tensor(source), double(embedding)))
    labels = torch.tensor(target)
    shifted = labels.roll(1)
    shifted[0] = start
    y = embed(shifted, double(embedding))
    for weights, extra in zip(blocks[enc:], zip(cross, cross_gain, cross_bias)):
        y = torch_block(weights, heads, extra)(y, memory, tgt_mask=later_tokens(len(target)))
    logits = y @ double(w_out)
    return logits, torch.nn.functional.cross_entropy(logits, labels)
