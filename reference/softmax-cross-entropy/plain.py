from plain_layers import (
    Matrix,
    cross_entropy,
    softmax,
)


def solve(n: int, z: Matrix, labels: list[int]) -> tuple[Matrix, float, Matrix]:
    p = [softmax(row) for row in z]
    grad = [
        [(chance - (j == label)) / n for j, chance in enumerate(row)]
        for row, label in zip(p, labels)
    ]
    return p, cross_entropy(z, labels), grad
