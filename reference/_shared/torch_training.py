"""What the PyTorch oracles of the training problems share."""

from typing import Any

import torch

Tensor = Any


def tensor(values: object, trainable: bool = False) -> Tensor:
    return torch.tensor(values, dtype=torch.float64, requires_grad=trainable)


def trajectory(optimizer: Any, w: list[float], g: list[list[float]], **settings: object) -> Tensor:
    """The weights after each step of an optimizer class, on given gradients."""
    weights = tensor(w, trainable=True)
    stepper = optimizer([weights], **settings)
    path = []
    for gradient in g:
        weights.grad = tensor(gradient)
        stepper.step()
        path.append(weights.tolist())
    return path
