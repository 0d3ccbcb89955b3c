import numpy as np

from arrays import Array


def clipped_objective(logp: Array, old_logp: Array, advantages: Array, eps: float) -> Array:
    """Each action's gain, which stops growing once its ratio has moved by eps."""
    ratio = np.exp(logp - old_logp)
    clipped = np.clip(ratio, 1 - eps, 1 + eps)
    return np.minimum(ratio * advantages, clipped * advantages)


def solve(
    n: int, eps: float, old_logp: Array, logp: Array, advantages: Array
) -> tuple[float, Array]:
    """The loss, and its gradient (n) for the log-probabilities."""
    objective = clipped_objective(logp, old_logp, advantages, eps)
    unclipped = np.exp(logp - old_logp) * advantages
    return -objective.mean(), np.where(objective == unclipped, -objective / n, 0)
