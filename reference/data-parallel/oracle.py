import torch
from torch.nn import functional

from plain_layers import Matrix, Vector
from torch_training import Tensor, tensor


def solve(shards: list[int], x: Matrix, y: Vector, w: Vector) -> tuple[list[Tensor], Tensor]:
    weights = tensor(w, trainable=True)

    def gradient(examples: Tensor, targets: Tensor) -> Tensor:
        return torch.autograd.grad(functional.mse_loss(examples @ weights, targets), weights)[0]

    partial = list(map(gradient, tensor(x).split(shards), tensor(y).split(shards)))
    return partial, gradient(tensor(x), tensor(y))
