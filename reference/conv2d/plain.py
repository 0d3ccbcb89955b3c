from plain_convolution import correlate, framed
from plain_layers import Matrix, Vector


def solve(
    x: list[Matrix], kernels: list[list[Matrix]], bias: Vector, stride: int, pad: int
) -> list[Matrix]:
    """One feature map for each filter."""
    return correlate([framed(channel, pad, 0.0) for channel in x], kernels, bias, stride)
