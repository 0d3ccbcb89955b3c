from plain_layers import Matrix


def solve(n: int, x: Matrix, y: list[int]) -> tuple[int, float, float]:
    """Sweeps each feature, and moves one example at a time to the left side."""
    best = (0, 0.0, 2.0)
    for feature, column in enumerate(zip(*x)):
        left, right = [0] * (max(y) + 1), [y.count(c) for c in range(max(y) + 1)]
        ranked = sorted(zip(column, y))
        for size, (value, label) in enumerate(ranked[:-1], 1):
            left[label] += 1
            right[label] -= 1
            purity = sum(c * c for c in left) / size + sum(c * c for c in right) / (n - size)
            following = ranked[size][0]
            if value < following and 1 - purity / n < best[2] - 1e-9:
                best = (feature, (value + following) / 2, 1 - purity / n)
    return best
