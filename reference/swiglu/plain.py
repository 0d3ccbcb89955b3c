import math

from plain_layers import Matrix, matmul, sigmoid


def swiglu(tokens: Matrix, w_gate: Matrix, w_up: Matrix, w_down: Matrix) -> Matrix:
    rows = zip(matmul(tokens, w_gate), matmul(tokens, w_up))
    return matmul([[g * sigmoid(g) * u for g, u in zip(*pair)] for pair in rows], w_down)


def solve(
    x: list[Matrix], w_gate: Matrix, w_up: Matrix, w_down: Matrix
) -> tuple[list[Matrix], ...]:
    gates = [matmul(tokens, w_gate) for tokens in x]
    gelu = [[[z * math.erfc(-z * 0.5**0.5) / 2 for z in row] for row in gate] for gate in gates]
    silu = [[[z * sigmoid(z) for z in row] for row in gate] for gate in gates]
    return gelu, silu, [swiglu(tokens, w_gate, w_up, w_down) for tokens in x]
