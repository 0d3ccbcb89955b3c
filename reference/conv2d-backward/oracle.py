import numpy as np

from arrays import Array
from reference.conv2d.solution import conv_layer


def loss(stride: int, pad: int, x: Array, kernels: Array, bias: Array, dy: Array) -> Array:
    """A loss whose gradient at the layer's output is dy."""
    return np.vdot([conv_layer(image, kernels, bias, stride, pad) for image in x], dy)
