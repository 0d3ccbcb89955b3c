from plain_convolution import correlate, flat, framed, pooled
from plain_layers import Matrix, Vector, affine, relu


def solve(
    x: list[Matrix],
    kernels: list[list[Matrix]],
    conv_bias: Vector,
    weights: Matrix,
    bias: Vector,
    p: int,
    pad: int,
) -> Vector:
    """The logits of an image."""
    maps = correlate([framed(channel, pad, 0.0) for channel in x], kernels, conv_bias, 1)
    active = [[relu(row) for row in image] for image in maps]
    return affine(weights, flat([pooled(image, p, p, p) for image in active]), bias)
