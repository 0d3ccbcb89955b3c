import numpy as np

from arrays import Array


def solve(n: int, k: int, x: Array) -> tuple[Array, Array]:
    """The top components (k, d) of the examples (n, d), and their variances (k)."""
    centred = x - x.mean(axis=0)
    covariance = centred.T @ centred / (n - 1)
    eigenvalues, eigenvectors = np.linalg.eigh(covariance)
    top = np.argsort(-eigenvalues)[:k]
    return eigenvectors.T[top], eigenvalues[top]
