import numpy as np

from arrays import Array
from reference.rnn.solution import rnn_states


def solve(x: Array, h0: Array, wx: Array, wh: Array, b: Array, target: Array) -> tuple[Array, ...]:
    """The gradients for the states (n + 1, m), wx (m, d), wh (m, m) and b (m)."""
    h = np.vstack([h0, rnn_states(x, h0, wx, wh, b)])
    dh, dz = [h[-1] - target], []
    for state in reversed(h[1:]):
        dz.append(dh[-1] * (1 - state**2))
        dh.append(wh.T @ dz[-1])
    deltas = np.array(dz[::-1])
    return dh[::-1], deltas.T @ x, deltas.T @ h[:-1], deltas.sum(axis=0)
