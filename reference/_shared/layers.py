"""The common NumPy layers, gathered for setters from the problems that teach them."""

from arrays import Array
from reference.activations.solution import relu, sigmoid
from reference.layernorm.solution import EPSILON, layer_norm
from reference.softmax_cross_entropy.solution import cross_entropy, log_softmax, softmax

__all__ = [
    "EPSILON",
    "Array",
    "cross_entropy",
    "layer_norm",
    "log_softmax",
    "relu",
    "sigmoid",
    "softmax",
]
