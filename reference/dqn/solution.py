import numpy as np

from arrays import Array


def solve(
    capacity: int,
    period: int,
    rate: float,
    discount: float,
    w0: Array,
    b0: Array,
    states: Array,
    actions: Array,
    rewards: Array,
    next_states: Array,
    done: Array,
    draws: Array,
) -> tuple[Array, ...]:
    """The targets (n, batch), the losses (n), and the final weights (m, d) and bias (m)."""
    w, b = target_w, target_b = w0, b0
    targets, losses = [], []
    for t, numbers in enumerate(draws, 1):
        buffer = np.arange(t)[-capacity:]
        picks = buffer[numbers % len(buffer)]
        future = (next_states[picks] @ target_w.T + target_b).max(axis=1)
        y = rewards[picks] + discount * (1 - done[picks]) * future
        taken = np.eye(len(b))[actions[picks]]
        errors = (taken * (states[picks] @ w.T + b)).sum(axis=1) - y
        dq = taken * (2 * errors / len(picks))[:, None]
        w, b = w - rate * dq.T @ states[picks], b - rate * dq.sum(axis=0)
        if t % period == 0:
            target_w, target_b = w, b
        targets.append(y)
        losses.append(np.mean(errors**2))
    return targets, losses, w, b
