from fractions import Fraction


def solve(d: int, alpha: float, x: list[list[float]], y: list[float]) -> tuple[list[float], float]:
    """The normal equations with a column of ones, in exact arithmetic."""
    data = [[Fraction(str(v)) for v in (*row, 1, target)] for row, target in zip(x, y)]
    system = [[sum(r[i] * r[j] for r in data) for j in range(d + 2)] for i in range(d + 1)]
    for i in range(d):
        system[i][i] += Fraction(str(alpha))
    for i, pivot in enumerate(system):
        for row in system[:i] + system[i + 1 :]:
            factor = Fraction(row[i], pivot[i])
            row[:] = [a - factor * b for a, b in zip(row, pivot)]
    *w, b = (float(row[-1] / row[i]) for i, row in enumerate(system))
    return w, b
