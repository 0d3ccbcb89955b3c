import torch

from plain_layers import Vector
from torch_training import Tensor, tensor


def solve(eps: float, old_logp: Vector, logp: Vector, advantages: Vector) -> tuple[Tensor, Tensor]:
    new, gains = tensor(logp, trainable=True), tensor(advantages)
    ratio = (new - tensor(old_logp)).exp()
    loss = torch.maximum(-gains * ratio, -gains * ratio.clamp(1 - eps, 1 + eps)).mean()
    return loss.detach(), torch.autograd.grad(loss, new)[0]
