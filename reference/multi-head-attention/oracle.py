from typing import Any

import torch

from torch_transformer import attention_state, double


def solve(d: int, heads: int, x: Any, wq: Any, wk: Any, wv: Any, wo: Any) -> Any:
    layer = torch.nn.MultiheadAttention(d, heads, dtype=torch.float64)
    layer.load_state_dict(attention_state([wq, wk, wv, wo]))
    tokens = double(x)
    return layer(tokens, tokens, tokens)[0]
