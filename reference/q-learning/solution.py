import numpy as np

from arrays import Array


def solve(
    rate: float,
    discount: float,
    q0: Array,
    states: Array,
    actions: Array,
    rewards: Array,
    next_states: Array,
    done: Array,
) -> Array:
    """The table (n, m) after learning from each transition in turn."""
    q = q0.copy()
    for s, a, r, u, ended in zip(states, actions, rewards, next_states, done):
        target = r if ended else r + discount * np.max(q[u])
        q[s, a] += rate * (target - q[s, a])
    return q
