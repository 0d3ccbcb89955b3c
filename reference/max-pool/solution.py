import numpy as np

from convolution import max_pool, padded
from layers import Array


def solve(x: Array, kh: int, kw: int, stride: int, pad: int) -> Array:
    """Pool each channel of an image (c, h, w)."""
    return max_pool(padded(x, pad, -np.inf), kh, kw, stride)
