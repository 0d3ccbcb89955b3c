from plain_layers import Matrix, Vector, affine, matvec, softmax, transpose
from plain_recurrence import rnn_cell


def solve(
    memory: Matrix, x: Matrix, s0: Vector, wa: Matrix, wx: Matrix, ws: Matrix, wc: Matrix, b: Vector
) -> tuple[Matrix, Matrix, Vector]:
    """The weights and the context at each step, and the last state."""
    keys = [matvec(wa, h) for h in memory]
    columns = transpose(memory)
    state, weights, contexts = s0, [], []
    for step in x:
        scores = matvec(keys, state)
        weights.append(softmax(scores))
        contexts.append(matvec(columns, weights[-1]))
        state = rnn_cell(step, state, wx, ws, affine(wc, contexts[-1], b))
    return weights, contexts, state
