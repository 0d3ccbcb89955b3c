import numpy as np

from arrays import Array


def padded(x: Array, pad: int, fill: float) -> Array:
    """A border of `pad` cells around each channel."""
    return np.pad(x, [(0, 0), (pad, pad), (pad, pad)], constant_values=fill)


def windows(x: Array, kh: int, kw: int, stride: int) -> Array:
    """The windows that fit, as (channels, rows, columns, kh, kw)."""
    every = np.lib.stride_tricks.sliding_window_view(x, (1, kh, kw)).squeeze(3)
    return every[:, ::stride, ::stride]


def convolve(x: Array, kernels: Array, stride: int) -> Array:
    """Cross-correlate with kernels (filters, channels, kh, kw): one image for each filter."""
    kh, kw = kernels.shape[2:]
    return np.einsum("cijuv,fcuv->fij", windows(x, kh, kw, stride), kernels)


def conv_layer(x: Array, kernels: Array, bias: Array, stride: int, pad: int) -> Array:
    """Feature maps (f, rows, columns) of an image (c, h, w) under kernels (f, c, kh, kw)."""
    sums = convolve(padded(x, pad, 0), kernels, stride)
    return sums + bias[:, None, None]


def solve(x: Array, kernels: Array, bias: Array, stride: int, pad: int) -> Array:
    return conv_layer(x, kernels, bias, stride, pad)
