from convolution import convolve, max_pool, padded
from layers import Array, relu


def solve(
    x: Array, kernels: Array, conv_bias: Array, weights: Array, bias: Array, p: int, pad: int
) -> Array:
    """The logits (m) of an image (c, h, w)."""
    maps = convolve(padded(x, pad, 0), kernels, 1) + conv_bias[:, None, None]
    features = max_pool(relu(maps), p, p, p)
    return weights @ features.ravel() + bias
