from typing import Any

import torch

from torch_training import tensor


def solve(experts: int, top_k: int, x: Any, router: Any, w1: Any, w2: Any) -> Any:
    """Runs every expert, and masks the logits of those that are not chosen."""
    tokens = tensor(x)
    logits = tokens @ tensor(router)
    chosen = logits.sort(descending=True, stable=True).indices[..., :top_k]
    used = torch.nn.functional.one_hot(chosen, experts).sum(2)
    gates = logits.masked_fill(used == 0, -torch.inf).softmax(-1)
    y = sum(
        gates[..., e, None] * ((tokens @ tensor(w1[e])).relu() @ tensor(w2[e]))
        for e in range(experts)
    )
    load = used.double().mean((0, 1)) / top_k
    return chosen, y, experts * (logits.softmax(-1) @ load).mean()
