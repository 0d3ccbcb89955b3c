import numpy as np

from arrays import Array


def solve(
    beta: float,
    chosen: Array,
    chosen_ref: Array,
    chosen_mask: Array,
    rejected: Array,
    rejected_ref: Array,
    rejected_mask: Array,
) -> tuple[Array, float]:
    """The margins (b) and the loss, from the tokens' log-probabilities (b, n)."""

    def reward(logp: Array, ref: Array, mask: Array) -> Array:
        return beta * np.sum((logp - ref) * mask, axis=1)

    chosen_reward = reward(chosen, chosen_ref, chosen_mask)
    rejected_reward = reward(rejected, rejected_ref, rejected_mask)
    margins = chosen_reward - rejected_reward
    # This is -log(sigmoid(margins)), in a form that cannot overflow.
    losses = np.logaddexp(0, -margins)
    return margins, losses.mean()
