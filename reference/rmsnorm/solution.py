import numpy as np

from arrays import Array


def rms_norm(x: Array, gain: Array, eps: float) -> Array:
    """Scale each token of (batch, n, d) to a root mean square of 1, then by the gain (d)."""
    mean_square = np.mean(x**2, axis=-1, keepdims=True)
    rms = np.sqrt(mean_square + eps)
    return gain * x / rms


def solve(eps: float, x: Array, gain: Array) -> Array:
    return rms_norm(x, gain, eps)
