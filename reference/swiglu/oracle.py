from typing import Any

from torch.nn.functional import gelu, silu

from torch_training import tensor


def solve(x: Any, w_gate: Any, w_up: Any, w_down: Any) -> Any:
    gate, up = tensor(x) @ tensor(w_gate), tensor(x) @ tensor(w_up)
    return gelu(gate), silu(gate), (silu(gate) * up) @ tensor(w_down)
