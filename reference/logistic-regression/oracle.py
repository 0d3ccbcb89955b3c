import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from plain_layers import Matrix, Vector
from torch_training import tensor


def solve(
    steps: int, lr: float, x: Matrix, y: Vector, w: Vector, b: float
) -> tuple[Vector, Vector, float]:
    examples, weights, losses = tensor([[*row, 1] for row in x]), tensor([*w, b], True), []
    for _ in range(steps):
        loss = binary_cross_entropy_with_logits(examples @ weights, tensor(y))
        weights = weights - lr * torch.autograd.grad(loss, weights)[0]
        losses.append(loss.item())
    return losses, weights[:-1].tolist(), weights[-1].item()
