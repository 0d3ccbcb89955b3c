import numpy as np

from arrays import Array


def solve(
    n: int, gamma: float, lam: float, rewards: Array, values: Array, done: Array
) -> tuple[Array, Array]:
    """The advantages and the returns (b, n), from the rewards (b, n) and the values (b, n + 1)."""
    going_on = 1 - done
    delta = rewards + gamma * going_on * values[:, 1:] - values[:, :n]
    advantages = np.array(delta)
    for t in reversed(range(n - 1)):
        advantages[:, t] += gamma * lam * going_on[:, t] * advantages[:, t + 1]
    return advantages, advantages + values[:, :n]
