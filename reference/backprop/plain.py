import math

from plain_layers import (
    Matrix,
    Vector,
    affine,
    cross_entropy,
    matmul,
    matvec,
    softmax,
    transpose,
)


def layer_gradients(errors: Matrix, inputs: Matrix) -> tuple[Matrix, Vector]:
    """A linear layer's gradients, from each example's input and the gradient at its output."""
    by_unit = transpose(errors)
    return matmul(by_unit, inputs), [sum(unit) for unit in by_unit]


def solve(
    n: int,
    activation: int,
    x: Matrix,
    labels: list[int],
    w1: Matrix,
    b1: Vector,
    w2: Matrix,
    b2: Vector,
) -> tuple[float, Matrix, Vector, Matrix, Vector]:
    hidden, logits, inner, outer = [], [], [], []
    backward = transpose(w2)
    for example, label in zip(x, labels):
        z = affine(w1, example, b1)
        a = [math.tanh(value) if activation else max(value, 0.0) for value in z]
        slopes = [1 - out * out if activation else float(value > 0) for value, out in zip(z, a)]
        hidden.append(a)
        logits.append(affine(w2, a, b2))
        error = [(p - (j == label)) / n for j, p in enumerate(softmax(logits[-1]))]
        outer.append(error)
        inner.append([back * slope for back, slope in zip(matvec(backward, error), slopes)])
    dw1, db1 = layer_gradients(inner, x)
    dw2, db2 = layer_gradients(outer, hidden)
    return cross_entropy(logits, labels), dw1, db1, dw2, db2
