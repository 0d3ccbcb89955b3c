import math

from plain_layers import Matrix, Vector, add, affine, matvec, sigmoid


def solve(
    x: Matrix, h0: Vector, c0: Vector, wx: Matrix, wh: Matrix, b: Vector
) -> tuple[Matrix, Matrix]:
    """The hidden and cell states after each input."""
    hidden, cells = [h0], [c0]
    for step in x:
        z = add(affine(wx, step, b), matvec(wh, hidden[-1]))
        h, c = [], []
        for unit, old in enumerate(cells[-1]):
            i, f, g, o = z[unit :: len(h0)]
            new = sigmoid(f) * old + sigmoid(i) * math.tanh(g)
            c.append(new)
            h.append(sigmoid(o) * math.tanh(new))
        hidden.append(h)
        cells.append(c)
    return hidden[1:], cells[1:]
