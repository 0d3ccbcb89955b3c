from typing import Any

import torch

from torch_transformer import double


def solve(d: int, dv: int, q: Any, k: Any, v: Any) -> Any:
    # The fused kernel, which stores no n x n matrix, needs four axes and one common width.
    width = max(d, dv)
    query, key, value = (
        torch.nn.functional.pad(double(rows), (0, width - len(rows[0])))[None, None]
        for rows in (q, k, v)
    )
    attend = torch.nn.functional.scaled_dot_product_attention
    return attend(query, key, value, is_causal=True, scale=d**-0.5)[0, 0, :, :dv]
