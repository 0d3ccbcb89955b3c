from typing import Any

import torch

from plain_layers import Matrix, Vector
from torch_training import Tensor, tensor


def solve(
    steps: int, betas: Vector, x0: Matrix, noise: Matrix, w: Matrix, b: Matrix, z: Any
) -> tuple[Tensor, Tensor]:
    """Each step predicts the clean example, and takes the posterior's mean given that."""
    logs = torch.cat([tensor([0]), (-tensor(betas)).log1p().cumsum(0)])
    kept, lost = logs.exp(), -logs.expm1()
    path = [kept[-1].sqrt() * tensor(x0) + lost[-1].sqrt() * tensor(noise)]
    for t in range(steps, 0, -1):
        x, beta = path[-1], betas[t - 1]
        clean = (x - lost[t].sqrt() * torch.addmm(tensor(b[t - 1]), x, tensor(w)).tanh()) / kept[
            t
        ].sqrt()
        mean = (kept[t - 1].sqrt() * beta * clean + (1 - beta) ** 0.5 * lost[t - 1] * x) / lost[t]
        path.append(mean + (t > 1) * beta**0.5 * tensor(z[t - 1]))
    return path[0], torch.stack(path[1:])
