import numpy as np

from arrays import Array
from reference.conv2d.solution import padded, windows


def max_pool(x: Array, kh: int, kw: int, stride: int) -> Array:
    """The greatest value in each window of each channel."""
    return windows(x, kh, kw, stride).max(axis=(3, 4))


def solve(x: Array, kh: int, kw: int, stride: int, pad: int) -> Array:
    """Pool each channel of an image (c, h, w)."""
    return max_pool(padded(x, pad, -np.inf), kh, kw, stride)
