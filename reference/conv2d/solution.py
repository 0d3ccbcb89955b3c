from convolution import convolve, padded
from layers import Array


def solve(x: Array, kernels: Array, bias: Array, stride: int, pad: int) -> Array:
    """Feature maps (f, rows, columns) of an image (c, h, w) under kernels (f, c, kh, kw)."""
    return convolve(padded(x, pad, 0), kernels, stride) + bias[:, None, None]
