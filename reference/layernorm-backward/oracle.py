import numpy as np

from arrays import Array


def loss(x: Array, gain: Array, bias: Array, dy: Array) -> Array:
    """A loss whose gradient at the layer's output is dy."""
    y = (x.T - x.mean(1)).T / np.sqrt(x.var(1) + 1e-5)[:, None] * gain + bias
    return np.vdot(y, dy)
