from typing import Any

from torch_transformer import double, torch_block


def solve(
    heads: int, x: Any, attn: Any, w1: Any, b1: Any, w2: Any, b2: Any, gain: Any, bias: Any
) -> Any:
    return torch_block((attn, w1, b1, w2, b2, gain, bias), heads)(double(x))
