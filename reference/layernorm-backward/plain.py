import math

from plain_layers import Matrix, Vector, dot, transpose


def solve(d: int, x: Matrix, gain: Vector, dy: Matrix) -> tuple[Matrix, Vector, Vector]:
    """Goes back through the forward pass one operation at a time."""
    dx, shares = [], []
    for row, above in zip(x, dy):
        mean = math.fsum(row) / d
        gaps = [value - mean for value in row]
        inverse = (dot(gaps, gaps) / d + 1e-5) ** -0.5
        slopes = [scale * slope for scale, slope in zip(gain, above)]
        dvariance = -0.5 * inverse**3 * dot(slopes, gaps)
        dgaps = [slope * inverse + dvariance * 2 * gap / d for slope, gap in zip(slopes, gaps)]
        dmean = -math.fsum(dgaps)
        dx.append([dgap + dmean / d for dgap in dgaps])
        shares.append([slope * gap * inverse for slope, gap in zip(above, gaps)])
    return dx, list(map(math.fsum, transpose(shares))), list(map(math.fsum, transpose(dy)))
