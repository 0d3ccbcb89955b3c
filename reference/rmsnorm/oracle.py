from typing import Any

import torch

from torch_training import tensor


def solve(d: int, eps: float, x: Any, gain: Any) -> Any:
    return torch.nn.functional.rms_norm(tensor(x), [d], tensor(gain), eps)
