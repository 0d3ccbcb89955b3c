from typing import Any

import torch

from torch_transformer import double, torch_block


def solve(
    c: int,
    s: int,
    d: int,
    heads: int,
    image: Any,
    w_patch: Any,
    b_patch: Any,
    row_pos: Any,
    col_pos: Any,
    attn: Any,
    w1: Any,
    b1: Any,
    w2: Any,
    b2: Any,
    gain: Any,
    bias: Any,
    w_out: Any,
    b_out: Any,
) -> Any:
    filters = double(w_patch).T.reshape(d, c, s, s)
    maps = torch.nn.functional.conv2d(double(image), filters, double(b_patch), stride=s)
    x = (maps + double(row_pos).T[:, :, None] + double(col_pos).T[:, None, :]).flatten(1).T
    for weights in zip(attn, w1, b1, w2, b2, gain, bias):
        x = torch_block(weights, heads)(x)
    return torch.softmax(x.mean(dim=0) @ double(w_out) + double(b_out), dim=0)
