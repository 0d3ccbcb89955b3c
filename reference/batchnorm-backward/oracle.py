import numpy as np

from arrays import Array


def loss(c: int, x: Array, gain: Array, bias: Array, dy: Array) -> Array:
    """A loss whose gradient at the layer's output is dy."""
    pixels = np.moveaxis(x, 1, 3).reshape(-1, c)
    y = (pixels - pixels.mean(0)) / np.sqrt(pixels.var(0) + 1e-5) * gain + bias
    return np.vdot(y, np.moveaxis(dy, 1, 3))
