from typing import Any

import torch

from torch_transformer import double


def solve(x: Any, wq: Any, wk: Any, wv: Any) -> Any:
    q, k, v = (double(x) @ double(w) for w in (wq, wk, wv))
    return torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
