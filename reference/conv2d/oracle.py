import torch

from plain_layers import Matrix, Vector


def solve(
    x: list[Matrix], kernels: list[list[Matrix]], bias: Vector, stride: int, pad: int
) -> torch.Tensor:
    image, weights, offsets = (torch.tensor(a, dtype=torch.float64) for a in (x, kernels, bias))
    return torch.nn.functional.conv2d(image, weights, offsets, stride, pad)
