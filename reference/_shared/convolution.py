"""Sliding windows over images (channels, height, width), in NumPy."""

import numpy as np

from layers import Array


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


def max_pool(x: Array, kh: int, kw: int, stride: int) -> Array:
    """The greatest value in each window of each channel."""
    return windows(x, kh, kw, stride).max(axis=(3, 4))
