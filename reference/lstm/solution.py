import numpy as np

from arrays import Array
from reference.activations.solution import sigmoid


def solve(x: Array, h0: Array, c0: Array, wx: Array, wh: Array, b: Array) -> tuple[Array, Array]:
    """The hidden and cell states (n, m) after each input (n, d)."""
    h, c, hidden, cells = h0, c0, [], []
    for step in x:
        i, f, g, o = np.split(wx @ step + wh @ h + b, 4)
        c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
        h = sigmoid(o) * np.tanh(c)
        hidden.append(h)
        cells.append(c)
    return hidden, cells
