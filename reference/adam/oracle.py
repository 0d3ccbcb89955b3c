import torch

from plain_layers import Matrix, Vector
from torch_training import Tensor, trajectory


def solve(lr: float, beta1: float, beta2: float, eps: float, w: Vector, g: Matrix) -> Tensor:
    return trajectory(torch.optim.Adam, w, g, lr=lr, betas=(beta1, beta2), eps=eps)
