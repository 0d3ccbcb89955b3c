import numpy as np

from arrays import Array

TIE = 1e-9


def solve(sweeps: int, discount: float, p: Array, rewards: Array, v0: Array) -> tuple[Array, Array]:
    """The values (n) and the greedy policy (n), from transitions (n, m, n) and rewards (n, m)."""

    def worth(v: Array) -> Array:
        return rewards + discount * (p @ v)

    v = v0
    for _ in range(sweeps):
        v = worth(v).max(axis=1)
    q = worth(v)
    return v, np.argmax(q.max(axis=1, keepdims=True) - q <= TIE, axis=1)
