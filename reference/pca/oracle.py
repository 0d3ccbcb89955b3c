import torch

from plain_layers import Matrix
from torch_training import Tensor, tensor


def solve(n: int, k: int, x: Matrix) -> tuple[Tensor, Tensor]:
    _, singular, directions = torch.linalg.svd(tensor(x) - tensor(x).mean(0))
    return directions[:k], singular[:k] ** 2 / (n - 1)
