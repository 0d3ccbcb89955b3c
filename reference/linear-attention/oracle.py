from typing import Any

import torch

from torch_training import tensor


def solve(repeats: int, q: Any, k: Any, v: Any) -> Any:
    """Weighs every pair of given tokens by the number of copies that are in sight."""
    queries, keys = (torch.nn.functional.elu(tensor(rows)) + 1 for rows in (q, k))
    pairs = queries @ keys.mT
    weights = (pairs.tril() + earlier * pairs for earlier in range(repeats))
    return sum(w / w.sum(-1, keepdim=True) for w in weights) @ tensor(v) / repeats
