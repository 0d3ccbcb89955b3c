import torch

from plain_layers import Matrix
from torch_training import Tensor, tensor


def solve(steps: int, x: Matrix, centres: Matrix) -> tuple[Tensor, Tensor, float]:
    points, means = tensor(x), tensor(centres)
    for step in range(steps + 1):
        best = torch.cdist(points, means, compute_mode="donot_use_mm_for_euclid_dist").min(1)
        if step < steps:
            owners = best.indices[:, None].expand_as(points)
            means = means.scatter_reduce(0, owners, points, "mean", include_self=False)
    return means, best.indices, best.values.square().sum().item()
