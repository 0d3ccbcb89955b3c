from plain_layers import (
    Matrix,
)


def solve(p: float, x: Matrix, u: Matrix) -> tuple[Matrix, Matrix]:
    scale = 1 / (1 - p)
    training = [
        [value * scale if draw >= p else 0.0 for value, draw in zip(row, draws)]
        for row, draws in zip(x, u)
    ]
    return training, x
