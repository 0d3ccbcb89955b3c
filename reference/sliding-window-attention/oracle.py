from typing import Any

import torch

from torch_training import tensor


def solve(n: int, window: int, q: Any, k: Any, v: Any) -> Any:
    band = torch.ones(n, n, dtype=torch.bool).tril().triu(1 - window)
    return torch.nn.functional.scaled_dot_product_attention(tensor(q), tensor(k), tensor(v), band)
