import math

from plain_layers import Matrix, Vector


def solve(d: int, w: Matrix) -> tuple[Vector, list[list[int]], Vector]:
    scales, codes, errors = [], [], []
    for row in w:
        scale = max(map(abs, row)) / 127 or 1.0
        rounded = [round(weight / scale) for weight in row]
        scales.append(scale)
        codes.append(rounded)
        errors.append(math.dist(row, [scale * code for code in rounded]) / math.sqrt(d))
    return scales, codes, errors
