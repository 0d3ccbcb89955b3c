import numpy as np

from arrays import Array
from reference.softmax_cross_entropy.solution import softmax


def solve(
    memory: Array, x: Array, s0: Array, wa: Array, wx: Array, ws: Array, wc: Array, b: Array
) -> tuple[Array, Array, Array]:
    """The weights (steps, n), the contexts (steps, m) and the last state (k)."""
    keys = memory @ wa.T
    state, weights, contexts = s0, [], []
    for step in x:
        attention = softmax(keys @ state)
        context = attention @ memory
        state = np.tanh(wx @ step + ws @ state + wc @ context + b)
        weights.append(attention)
        contexts.append(context)
    return weights, contexts, state
