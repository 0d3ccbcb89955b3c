import torch

from plain_layers import Matrix
from torch_training import Tensor, tensor


def solve(x_train: Matrix, x_valid: Matrix, x_test: Matrix) -> list[Tensor]:
    deviation, mean = torch.std_mean(tensor(x_train), dim=0, correction=0)
    scale = deviation.masked_fill(deviation < 1e-4, 1)
    return [(tensor(rows) - mean) / scale for rows in (x_train, x_valid, x_test)]
