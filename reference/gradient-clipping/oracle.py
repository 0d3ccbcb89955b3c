import torch

from plain_layers import Vector
from torch_training import Tensor, tensor

# PyTorch adds 1e-6 to the norm. In units this much smaller, that is lost in rounding.
MAGNIFY = 2.0**50


def solve(max_norm: float, sizes: list[int], g: Vector) -> tuple[Tensor, Tensor]:
    parameters = [tensor([0.0] * size, trainable=True) for size in sizes]
    for parameter, gradient in zip(parameters, (tensor(g) * MAGNIFY).split(sizes)):
        parameter.grad = gradient
    norm = torch.nn.utils.clip_grad_norm_(parameters, max_norm * MAGNIFY)
    return norm / MAGNIFY, torch.cat([parameter.grad for parameter in parameters]) / MAGNIFY
