import math

from plain_layers import (
    Matrix,
    Vector,
    transpose,
)


def solve(
    n: int,
    momentum: float,
    x: Matrix,
    gain: Vector,
    bias: Vector,
    run_mean: Vector,
    run_var: Vector,
    x_eval: Matrix,
) -> tuple[Matrix, Vector, Vector, Matrix]:
    def rescale(rows: Matrix, centres: Vector, spreads: Vector) -> Matrix:
        slopes = [g / math.sqrt(spread + 1e-5) for g, spread in zip(gain, spreads)]
        return [
            [(value - c) * slope + b for value, c, slope, b in zip(row, centres, slopes, bias)]
            for row in rows
        ]

    def blend(olds: Vector, news: Vector) -> Vector:
        return [(1 - momentum) * old + momentum * new for old, new in zip(olds, news)]

    columns = transpose(x)
    means = [math.fsum(column) / n for column in columns]
    squares = [sum((value - mean) ** 2 for value in column) for column, mean in zip(columns, means)]
    trained = rescale(x, means, [total / n for total in squares])
    kept_mean = blend(run_mean, means)
    kept_var = blend(run_var, [total / (n - 1) for total in squares])
    return trained, kept_mean, kept_var, rescale(x_eval, kept_mean, kept_var)
