import torch

from plain_layers import Matrix, Vector
from torch_training import Tensor, trajectory


def solve(lr: float, eps: float, w: Vector, g: Matrix) -> Tensor:
    return trajectory(torch.optim.Adagrad, w, g, lr=lr, eps=eps)
