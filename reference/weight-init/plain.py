import math

from plain_layers import (
    Matrix,
)


def solve(c_out: int, c_in: int, kh: int, kw: int, u: Matrix, z: Matrix) -> list[Matrix]:
    area = kh * kw
    feeding, fed = c_in * area, c_out * area
    weights = []
    for variance in 2 / (feeding + fed), 2 / feeding:
        limit, deviation = math.sqrt(3 * variance), math.sqrt(variance)
        weights.append([[2 * limit * draw - limit for draw in row] for row in u])
        weights.append([[deviation * draw for draw in row] for row in z])
    return weights
