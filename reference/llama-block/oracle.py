from typing import Any

from torch.nn.functional import rms_norm, silu

from torch_llama import torch_attention, torch_heads, torch_rope
from torch_training import tensor


def solve(
    d: int,
    head_dim: int,
    eps: float,
    base: float,
    x: Any,
    gain: Any,
    wq: Any,
    wk: Any,
    wv: Any,
    wo: Any,
    w_gate: Any,
    w_up: Any,
    w_down: Any,
) -> Any:
    x, gain = tensor(x), tensor(gain)
    q, k, v = torch_heads(rms_norm(x, [d], gain[0], eps), map(tensor, (wq, wk, wv)), head_dim)
    x = x + torch_attention(torch_rope(q, base), torch_rope(k, base), v) @ tensor(wo)
    u = rms_norm(x, [d], gain[1], eps)
    return x + (silu(u @ tensor(w_gate)) * (u @ tensor(w_up))) @ tensor(w_down)
