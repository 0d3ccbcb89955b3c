import torch

from plain_layers import Matrix


def solve(x: list[Matrix], kh: int, kw: int, stride: int, pad: int) -> torch.Tensor:
    return torch.max_pool2d(torch.tensor(x, dtype=torch.float64), (kh, kw), stride, pad)
