import numpy as np

from arrays import Array
from reference.conv2d.solution import convolve

IDENTITY = np.array([[0, 0, 0], [0, 1, 0], [0, 0, 0]])
EDGE = np.array([[-1, -1, -1], [-1, 8, -1], [-1, -1, -1]])
SHARPEN = np.array([[0, -1, 0], [-1, 5, -1], [0, -1, 0]])


def apply_kernel(x: Array, kernel: Array, stride: int, same: int) -> Array:
    if same:
        x = np.pad(x, [((side - 1) // 2, side // 2) for side in kernel.shape])
    (y,) = convolve(x[None], kernel[None, None], stride)
    return y


def solve(x: Array, kernel: Array, stride: int, same: int) -> list[Array]:
    """An image (h, w) under each of the four kernels."""
    return [apply_kernel(x, each, stride, same) for each in (IDENTITY, EDGE, SHARPEN, kernel)]
