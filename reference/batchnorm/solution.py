import numpy as np

from arrays import Array

EPSILON = 1e-5


def solve(
    momentum: float,
    x: Array,
    gain: Array,
    bias: Array,
    run_mean: Array,
    run_var: Array,
    x_eval: Array,
) -> tuple[Array, ...]:
    """Train on a batch (n, d), update the running statistics (d), and evaluate a batch (m, d)."""

    def normalize(batch: Array, mean: Array, variance: Array) -> Array:
        return gain * (batch - mean) / np.sqrt(variance + EPSILON) + bias

    new_mean = (1 - momentum) * run_mean + momentum * x.mean(axis=0)
    new_var = (1 - momentum) * run_var + momentum * x.var(axis=0, ddof=1)
    y = normalize(x, x.mean(axis=0), x.var(axis=0))
    return y, new_mean, new_var, normalize(x_eval, new_mean, new_var)
