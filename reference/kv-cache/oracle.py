from typing import Any

import torch

from torch_llama import torch_attention, torch_heads, torch_rope
from torch_training import tensor


def solve(steps: int, heads: int, d: int, base: float, prompt: Any, attn: Any) -> Any:
    """Keeps each layer's inputs, and makes all keys and values anew from them at every step."""
    inputs: list[list[Any]] = [[] for _ in attn]
    x, outputs = tensor(prompt), []
    for step in range(steps):
        for seen, weights in zip(inputs, tensor(attn)):
            seen[:] = [torch.cat([*seen, x], 1)]
            q, k, v = torch_heads(seen[0], weights[:3], d // heads)
            queries = torch_rope(q, base)[:, :, -x.shape[1] :]
            x = x + torch_attention(queries, torch_rope(k, base), v, step == 0) @ weights[3]
        outputs.append(x[:, -1])
        x = x[:, -1:].tanh()
    return torch.stack(outputs, 1)
