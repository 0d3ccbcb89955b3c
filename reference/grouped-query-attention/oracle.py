from typing import Any

from torch.nn.functional import scaled_dot_product_attention

from torch_training import tensor


def solve(q: Any, k: Any, v: Any) -> Any:
    return scaled_dot_product_attention(
        tensor(q), tensor(k), tensor(v), is_causal=True, enable_gqa=True
    )
