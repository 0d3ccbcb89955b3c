import numpy as np

from arrays import Array


def assign(x: Array, centres: Array) -> Array:
    squared_distances = np.sum((x[:, None] - centres) ** 2, axis=2)
    return squared_distances.argmin(axis=1)


def solve(k: int, steps: int, x: Array, centres: Array) -> tuple[Array, Array, float]:
    """Move centres (k, d) among points (n, d). Also gives the labels (n) and the inertia."""
    for _ in range(steps):
        assigned = assign(x, centres)
        clusters = [x[assigned == j] for j in range(k)]
        centres = np.array(
            [points.mean(axis=0) if len(points) else old for points, old in zip(clusters, centres)]
        )
    labels = assign(x, centres)
    inertia = np.sum((x - centres[labels]) ** 2)
    return centres, labels, inertia
