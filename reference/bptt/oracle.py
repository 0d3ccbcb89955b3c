import torch

from plain_layers import Matrix, Vector
from torch_recurrence import doubles, torch_states


def solve(
    x: Matrix, h0: Vector, wx: Matrix, wh: Matrix, b: Vector, target: Vector
) -> tuple[torch.Tensor, ...]:
    inputs, wanted = doubles(x, target)
    start, *weights = (tensor.requires_grad_() for tensor in doubles(h0, wx, wh, b))
    states = torch_states(inputs, start, *weights)
    loss = torch.nn.functional.mse_loss(states[-1], wanted, reduction="sum") / 2
    *dh, dwx, dwh, db = torch.autograd.grad(loss, [start, *states, *weights])
    return torch.stack(dh), dwx, dwh, db
