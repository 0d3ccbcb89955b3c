from typing import Any

import torch

from torch_transformer import double


def solve(x: Any, context: Any, wq: Any, wk: Any, wv: Any) -> Any:
    q, k, v = (double(a) @ double(w) for a, w in [(x, wq), (context, wk), (context, wv)])
    return torch.nn.functional.scaled_dot_product_attention(q, k, v)
