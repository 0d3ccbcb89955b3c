import torch

from plain_layers import Matrix, Vector
from torch_training import Tensor, trajectory


def solve(
    lr: float, beta1: float, beta2: float, eps: float, weight_decay: float, w: Vector, g: Matrix
) -> Tensor:
    betas = beta1, beta2
    return trajectory(
        torch.optim.AdamW, w, g, lr=lr, betas=betas, eps=eps, weight_decay=weight_decay
    )
