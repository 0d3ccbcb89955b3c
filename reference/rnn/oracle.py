import torch

from plain_layers import Matrix, Vector
from torch_recurrence import doubles, torch_states


def solve(
    x: Matrix,
    h0: Vector,
    wx: Matrix,
    wh: Matrix,
    b: Vector,
    wy: Matrix,
    by: Vector,
    labels: list[int],
) -> tuple[torch.Tensor, ...]:
    states = torch.stack(torch_states(*doubles(x, h0, wx, wh, b)))
    logits = torch.nn.functional.linear(states, *doubles(wy, by))
    return states, logits, torch.nn.functional.cross_entropy(logits, torch.tensor(labels))
