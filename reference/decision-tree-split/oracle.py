from fractions import Fraction


def solve(n: int, d: int, x: list[list[float]], y: list[int]) -> tuple[int, float, float]:
    """Counts the pairs that differ in class, in exact arithmetic."""
    splits = []
    for j in range(d):
        for cut in {row[j] for row in x} - {min(row[j] for row in x)}:
            sides = [[c for row, c in zip(x, y) if (row[j] < cut) == low] for low in (True, False)]
            mixed = sum(Fraction(sum(len(s) - s.count(c) for c in s), len(s)) for s in sides)
            below = max(row[j] for row in x if row[j] < cut)
            splits.append((mixed, j, (below + cut) / 2))
    mixed, feature, threshold = min(splits)
    return feature, threshold, float(mixed / n)
