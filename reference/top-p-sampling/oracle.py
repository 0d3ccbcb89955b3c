import torch

from plain_layers import Matrix, Vector
from torch_training import Tensor, tensor


def solve(temperature: float, k: int, p: float, logits: Matrix, u: Vector) -> tuple[Tensor, Tensor]:
    scores, order = (tensor(logits) / temperature).sort(descending=True, stable=True)
    scores[:, k:] = -torch.inf
    passed = (scores.softmax(1).cumsum(1) >= p).roll(1, 1)
    passed[:, 0] = False
    probs = scores.masked_fill(passed, -torch.inf).softmax(1).gather(1, order.argsort())
    return probs, torch.searchsorted(probs.cumsum(1), tensor(u)[:, None], right=True)[:, 0]
