import numpy as np

from arrays import Array
from reference.softmax_cross_entropy.solution import cross_entropy


def rnn_states(x: Array, h0: Array, wx: Array, wh: Array, b: Array) -> Array:
    """The state (n, m) after each input (n, d), from the first state (m)."""
    h, states = h0, np.empty((len(x), len(h0)))
    for t, step in enumerate(x):
        h = states[t] = np.tanh(wx @ step + wh @ h + b)
    return states


def solve(
    x: Array, h0: Array, wx: Array, wh: Array, b: Array, wy: Array, by: Array, labels: Array
) -> tuple[Array, Array, Array]:
    """The states (n, m), the logits (n, v) and the mean loss of a sequence (n, d)."""
    states = rnn_states(x, h0, wx, wh, b)
    logits = states @ wy.T + by
    return states, logits, cross_entropy(logits, labels)
