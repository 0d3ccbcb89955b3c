from plain_layers import Matrix, Vector, dot, transpose


def solve(n: int, d: int, alpha: float, x: Matrix, y: Vector) -> tuple[Vector, float]:
    """Eliminates without pivoting, which is safe for a positive definite matrix."""
    raw = [*transpose(x), y]
    means = [sum(column) / n for column in raw]
    columns = [[value - mean for value in column] for column, mean in zip(raw, means)]
    rows = [[dot(a, b) for b in columns] for a in columns[:d]]
    for i in range(d):
        rows[i][i] += alpha
    for i in range(d):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[value - row[i] * p for value, p in zip(row, pivot)] for row in rows]
        rows[i] = pivot
    w = [row[d] for row in rows]
    return w, means[d] - dot(means[:d], w)
