import numpy as np

from arrays import Array


def solve(w: Array) -> tuple[Array, Array, Array]:
    """The scales (channels), codes (channels, d) and errors (channels) of weights (channels, d)."""
    largest = np.abs(w).max(axis=1)
    scales = np.where(largest == 0, 1, largest / 127)
    codes = np.rint(w / scales[:, None])
    restored = scales[:, None] * codes
    errors = np.sqrt(np.mean((w - restored) ** 2, axis=1))
    return scales, codes, errors
