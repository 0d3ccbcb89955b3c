import torch

from plain_layers import Vector
from torch_training import Tensor, tensor


def solve(x: Vector) -> list[Tensor]:
    values = tensor(x, trainable=True)
    outputs = []
    for activation in torch.sigmoid, torch.tanh, torch.relu:
        y = activation(values)
        outputs += [y, *torch.autograd.grad(y.sum(), values)]
    return outputs
