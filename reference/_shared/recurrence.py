"""The tanh recurrent layer, in NumPy."""

import numpy as np

from layers import Array


def rnn_states(x: Array, h0: Array, wx: Array, wh: Array, b: Array) -> Array:
    """The state (n, m) after each input (n, d), from the first state (m)."""
    h, states = h0, np.empty((len(x), len(h0)))
    for t, step in enumerate(x):
        h = states[t] = np.tanh(wx @ step + wh @ h + b)
    return states
