import numpy as np

from arrays import Array


def gini(labels: Array) -> Array:
    p = np.bincount(labels) / len(labels)
    return 1 - p @ p


def solve(n: int, x: Array, y: Array) -> tuple[int, float, float]:
    """The feature, threshold and impurity that best split examples (n, d) of classes (n)."""
    splits = []
    for feature, column in enumerate(x.T):
        values = np.unique(column)
        for threshold in (values[:-1] + values[1:]) / 2:
            left, right = y[column <= threshold], y[column > threshold]
            impurity = (len(left) * gini(left) + len(right) * gini(right)) / n
            splits.append((feature, threshold, impurity))
    least = min(split[2] for split in splits)
    best = (split for split in splits if split[2] - least < 1e-9)
    return next(best)
