from collections import Counter
from fractions import Fraction


def area(points: list[tuple[float, bool]]) -> float:
    """Under the ROC curve, by trapezoids in exact arithmetic."""
    counts, height, width, total = Counter(points), 0, 0, Fraction(0)
    for threshold in sorted({score for score, _ in points}, reverse=True):
        up, along = counts[threshold, True], counts[threshold, False]
        total += along * (height + Fraction(up, 2))
        height, width = height + up, width + along
    return float(total / (height * width)) if height * width else 0.5


def solve(n: int, classes: int, y: list[int], scores: list[list[float]]) -> tuple[object, ...]:
    """Reads the counts from a confusion matrix."""
    every = range(classes)
    table = Counter(zip(y, (max(every, key=row.__getitem__) for row in scores)))
    counts = [
        (table[c, c], sum(table[k, c] for k in every), sum(table[c, k] for k in every))
        for c in every
    ]
    f1 = [2 * hits / (said + true or 1) for hits, said, true in counts]
    return (
        [hits / (said or 1) for hits, said, _ in counts],
        [hits / (true or 1) for hits, _, true in counts],
        f1,
        sum(f1) / classes,
        sum(table[c, c] for c in every) / n,
        [area([(row[c], label == c) for row, label in zip(scores, y)]) for c in every],
    )
