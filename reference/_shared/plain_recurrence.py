"""The tanh recurrent layer on lists. No code is shared with NumPy's."""

import math

from plain_layers import Matrix, Vector, add, affine, matvec


def rnn_cell(step: Vector, state: Vector, wx: Matrix, wh: Matrix, b: Vector) -> Vector:
    return [math.tanh(z) for z in add(affine(wx, step, b), matvec(wh, state))]


def unroll(x: Matrix, h0: Vector, wx: Matrix, wh: Matrix, b: Vector) -> Matrix:
    """The first state, then the state after each input."""
    history = [h0]
    for step in x:
        history.append(rnn_cell(step, history[-1], wx, wh, b))
    return history
