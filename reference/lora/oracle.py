from typing import Any

from torch.nn.functional import linear

from torch_training import tensor


def solve(r: int, alpha: float, x: Any, w: Any, a: Any, b: Any, dy: Any) -> Any:
    x, a, b = (tensor(values, trainable=True) for values in (x, a, b))
    merged = tensor(w).addmm(b, a, alpha=alpha / r)
    y: Any = linear(x, merged)
    y.backward(tensor(dy))
    return y.detach(), x.grad, a.grad, b.grad, merged.detach()
