from typing import Any

from torch_llama import torch_rope
from torch_training import tensor


def solve(offset: int, base: float, x: Any) -> Any:
    return torch_rope(tensor(x), base, offset)
