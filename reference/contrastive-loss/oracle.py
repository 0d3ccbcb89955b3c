import torch
from torch.nn import functional

from plain_layers import Matrix
from torch_training import Tensor, tensor


def solve(temperature: float, images: Matrix, texts: Matrix) -> tuple[Tensor, Tensor]:
    units = [functional.normalize(tensor(rows)) for rows in (images, texts)]
    logits = torch.inner(*units) / temperature
    return logits, -(logits.log_softmax(0) + logits.log_softmax(1)).diagonal().mean() / 2
