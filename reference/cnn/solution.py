from arrays import Array
from reference.activations.solution import relu
from reference.conv2d.solution import conv_layer
from reference.max_pool.solution import max_pool


def solve(
    x: Array, kernels: Array, conv_bias: Array, weights: Array, bias: Array, p: int, pad: int
) -> Array:
    """The logits (m) of an image (c, h, w)."""
    maps = conv_layer(x, kernels, conv_bias, 1, pad)
    features = max_pool(relu(maps), p, p, p)
    return weights @ features.ravel() + bias
