from typing import Any

import torch
from torch.distributions import Normal, kl_divergence
from torch.nn import functional

from plain_layers import Matrix, Vector
from torch_training import Tensor, tensor


def solve(
    n: int, x: Matrix, mu: Matrix, log_var: Matrix, noise: Matrix, w: Matrix, b: Vector
) -> tuple[Tensor, ...]:
    normal: Any = Normal
    posterior = normal(tensor(mu), tensor(log_var).exp().sqrt())
    z = torch.addcmul(posterior.loc, posterior.scale, tensor(noise))
    logits = functional.linear(z, tensor(w).T, tensor(b))
    missed = functional.binary_cross_entropy_with_logits(logits, tensor(x), reduction="sum") / n
    apart = kl_divergence(posterior, normal(tensor(0), tensor(1))).sum() / n
    return z, missed, apart, missed + apart
