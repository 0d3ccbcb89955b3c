import torch

from plain_layers import Matrix
from torch_training import Tensor, tensor


def solve(
    n: int, gamma: float, lam: float, rewards: Matrix, values: Matrix, done: Matrix
) -> tuple[Tensor, Tensor]:
    """Each advantage is a weighted sum of the later errors in its episode."""
    worth, ends, t = tensor(values), tensor(done), torch.arange(n, dtype=torch.float64)
    errors = tensor(rewards) + torch.where(ends > 0, 0, gamma * worth[:, 1:]) - worth[:, :-1]
    episode = ends.cumsum(1) - ends
    weights = ((gamma * lam) ** (t - t[:, None]).abs()).triu() * (
        episode[:, None] == episode[..., None]
    )
    advantages = (weights @ errors[..., None])[..., 0]
    return advantages, advantages + worth[:, :-1]
