from plain_layers import Matrix, Vector, matmul, matvec, transpose
from plain_recurrence import unroll


def solve(
    x: Matrix, h0: Vector, wx: Matrix, wh: Matrix, b: Vector, target: Vector
) -> tuple[Matrix, Matrix, Matrix, Vector]:
    """The gradients for the states, wx, wh and b."""
    h = unroll(x, h0, wx, wh, b)
    backward = transpose(wh)
    dh = [[got - wanted for got, wanted in zip(h[-1], target)]]
    deltas: Matrix = []
    for t in range(len(x), 0, -1):
        delta = [g * (1 - value * value) for g, value in zip(dh[0], h[t])]
        deltas.insert(0, delta)
        dh.insert(0, matvec(backward, delta))
    by_unit = transpose(deltas)
    return dh, matmul(by_unit, x), matmul(by_unit, h[:-1]), [sum(row) for row in by_unit]
