from heapq import nsmallest
from statistics import multimode

Rows = list[list[float]]
UNIT = 2**200


def solve(k: int, x: Rows, y: list[int], queries: Rows) -> tuple[list[list[int]], Rows, list[int]]:
    """Ranks in whole numbers of a tiny unit, so that no sum is rounded."""
    examples, points = ([[int(v * UNIT) for v in row] for row in rows] for rows in (x, queries))
    best = [
        nsmallest(k, [(sum((a - b) ** 2 for a, b in zip(p, e)), i) for i, e in enumerate(examples)])
        for p in points
    ]
    return (
        [[i for _, i in row] for row in best],
        [[square**0.5 / UNIT for square, _ in row] for row in best],
        [min(multimode(y[i] for _, i in row)) for row in best],
    )
