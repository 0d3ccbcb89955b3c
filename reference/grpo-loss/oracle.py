from typing import Any

import torch

from plain_layers import Matrix
from torch_training import Tensor, tensor


def solve(
    eps: float,
    beta: float,
    rewards: Matrix,
    lengths: Matrix,
    old_logp: Any,
    logp: Any,
    ref_logp: Any,
) -> tuple[Tensor, Tensor]:
    deviation, mean = torch.std_mean(tensor(rewards), 1, keepdim=True)
    gains = (tensor(rewards) - mean) / (deviation + 1e-4)
    new, size = tensor(logp), tensor(lengths)[..., None]
    ratio, odds = new.exp() / tensor(old_logp).exp(), tensor(ref_logp).exp() / new.exp()
    worst = (-gains[..., None] * torch.stack([ratio, ratio.clamp(1 - eps, 1 + eps)])).amax(0)
    weights = (torch.ones_like(new).cumsum(2) <= size) / size
    return gains, ((worst + beta * (odds - odds.log() - 1)) * weights).sum() / gains.numel()
