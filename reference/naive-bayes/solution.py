import numpy as np

from arrays import Array


def solve(classes: int, d: int, alpha: float, x: Array, y: Array, queries: Array) -> Array:
    """Log posteriors (m, classes) of counts (m, d), learned from counts (n, d) and classes (n)."""
    members = np.eye(classes)[y]
    prior = members.mean(axis=0)
    counts = members.T @ x
    theta = (counts + alpha) / (counts.sum(axis=1, keepdims=True) + alpha * d)
    joint = np.log(prior) + queries @ np.log(theta).T
    return joint - np.logaddexp.reduce(joint, axis=1, keepdims=True)
