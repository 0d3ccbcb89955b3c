import torch

from plain_layers import Matrix, Vector


def solve(
    x: list[Matrix],
    kernels: list[list[Matrix]],
    conv_bias: Vector,
    weights: Matrix,
    bias: Vector,
    p: int,
    pad: int,
) -> torch.Tensor:
    image, k, b, w, d = (
        torch.tensor(a, dtype=torch.float64) for a in (x, kernels, conv_bias, weights, bias)
    )
    features = torch.max_pool2d(torch.conv2d(image, k, b, padding=pad).relu(), p)
    return torch.nn.functional.linear(features.flatten(), w, d)
