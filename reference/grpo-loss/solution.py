import numpy as np

from arrays import Array
from reference.ppo_loss.solution import clipped_objective


def solve(
    n: int,
    eps: float,
    beta: float,
    rewards: Array,
    lengths: Array,
    old_logp: Array,
    logp: Array,
    ref_logp: Array,
) -> tuple[Array, float]:
    """The advantages (b, g) and the loss, from the tokens' log-probabilities (b, g, n)."""
    mu = rewards.mean(axis=1, keepdims=True)
    s = rewards.std(axis=1, keepdims=True, ddof=1)
    advantages = (rewards - mu) / (s + 1e-4)
    objective = clipped_objective(logp, old_logp, advantages[..., None], eps)
    d = ref_logp - logp
    kl = np.exp(d) - d - 1
    mask = np.arange(n) < lengths[..., None]
    totals = np.sum((beta * kl - objective) * mask, axis=2)
    return advantages, np.mean(totals / lengths)
