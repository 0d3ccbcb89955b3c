import torch
from torch.nn import functional

from plain_layers import Matrix
from torch_training import Tensor, tensor


def solve(z: Matrix, labels: list[int]) -> tuple[Tensor, ...]:
    logits = tensor(z, trainable=True)
    loss = functional.cross_entropy(logits, torch.tensor(labels))
    return logits.softmax(dim=1), loss, *torch.autograd.grad(loss, logits)
