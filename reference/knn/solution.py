import numpy as np

from arrays import Array


def solve(k: int, x: Array, y: Array, queries: Array) -> tuple[Array, Array, list[Array]]:
    """For queries (m, d): the nearest (m, k) of the examples (n, d), how far, and labels (m)."""
    squared = np.sum((queries[:, None] - x) ** 2, axis=2)
    neighbours = np.argsort(squared, axis=1, kind="stable")[:, :k]
    distances = np.sqrt(np.take_along_axis(squared, neighbours, axis=1))
    predictions = [np.bincount(votes).argmax() for votes in y[neighbours]]
    return neighbours, distances, predictions
