import torch
from torch.nn import functional

from plain_layers import Vector
from torch_training import Tensor, tensor, trajectory


def solve(lr: float, strength: float, w: Vector, g: Vector) -> tuple[Tensor, ...]:
    weights = tensor(w)
    return (
        strength * torch.linalg.vector_norm(weights, 1),
        strength * torch.linalg.vector_norm(weights) ** 2,
        functional.softshrink(tensor(trajectory(torch.optim.SGD, w, [g], lr=lr)), lr * strength),
        trajectory(torch.optim.SGD, w, [g], lr=lr, weight_decay=2 * strength),
    )
