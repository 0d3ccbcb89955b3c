import math

from plain_layers import (
    Matrix,
    Vector,
    transpose,
)


def fit(column: Vector) -> tuple[float, float]:
    """A feature's centre and scale."""
    count = len(column)
    centre = math.fsum(column) / count
    spread = math.sqrt(math.fsum((value - centre) ** 2 for value in column) / count)
    return centre, spread if spread >= 1e-4 else 1.0


def solve(x_train: Matrix, x_valid: Matrix, x_test: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    def transform(rows: Matrix) -> Matrix:
        fitted = [fit(column) for column in transpose(x_train)]
        return [
            [(value - centre) / unit for value, (centre, unit) in zip(row, fitted)] for row in rows
        ]

    return transform(x_train), transform(x_valid), transform(x_test)
