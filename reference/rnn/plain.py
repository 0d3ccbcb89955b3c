from plain_layers import Matrix, Vector, affine, cross_entropy
from plain_recurrence import unroll


def solve(
    x: Matrix,
    h0: Vector,
    wx: Matrix,
    wh: Matrix,
    b: Vector,
    wy: Matrix,
    by: Vector,
    labels: list[int],
) -> tuple[Matrix, Matrix, float]:
    """The states, the logits and the mean loss of a sequence."""
    states = unroll(x, h0, wx, wh, b)[1:]
    logits = [affine(wy, state, by) for state in states]
    return states, logits, cross_entropy(logits, labels)
