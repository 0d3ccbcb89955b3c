import torch

from plain_layers import Matrix, Vector
from torch_training import Tensor, trajectory


def solve(lr: float, mu: float, w: Vector, g: Matrix) -> Tensor:
    return trajectory(torch.optim.SGD, w, g, lr=lr, momentum=mu)
