import torch
from torch.nn import functional

from plain_layers import Matrix, Vector
from torch_training import Tensor, tensor


def solve(
    activation: int, x: Matrix, labels: list[int], w1: Matrix, b1: Vector, w2: Matrix, b2: Vector
) -> tuple[Tensor, ...]:
    parameters = [tensor(values, trainable=True) for values in (w1, b1, w2, b2)]
    z = functional.linear(tensor(x), *parameters[:2])
    logits = functional.linear(z.tanh() if activation else z.relu(), *parameters[2:])
    loss = functional.cross_entropy(logits, torch.tensor(labels))
    return loss, *torch.autograd.grad(loss, parameters)
