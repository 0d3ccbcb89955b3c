import torch

from plain_layers import Matrix, Vector
from torch_training import Tensor, trajectory


def solve(lr: float, alpha: float, eps: float, w: Vector, g: Matrix) -> Tensor:
    return trajectory(torch.optim.RMSprop, w, g, lr=lr, alpha=alpha, eps=eps)
