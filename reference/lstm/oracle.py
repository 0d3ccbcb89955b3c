import torch

from plain_layers import Matrix, Vector
from torch_recurrence import doubles


def solve(
    x: Matrix, h0: Vector, c0: Vector, wx: Matrix, wh: Matrix, b: Vector
) -> tuple[torch.Tensor, torch.Tensor]:
    inputs, h, c, *weights = doubles(x, [h0], [c0], wx, wh, b)
    hidden, cells = [], []
    for step in inputs:
        h, c = torch.lstm_cell(step[None], [h, c], *weights)
        hidden.append(h)
        cells.append(c)
    return torch.cat(hidden), torch.cat(cells)
