from plain_layers import (
    Matrix,
    Vector,
    dot,
    transpose,
)


def solve(
    n: int, k: int, shards: list[int], x: Matrix, y: Vector, w: Vector
) -> tuple[Matrix, Vector]:
    def gradient(rows: range) -> Vector:
        misses = [dot(x[i], w) - y[i] for i in rows]
        return [2 * dot(misses, column) / len(rows) for column in transpose([x[i] for i in rows])]

    local, start = [], 0
    for count in shards:
        local.append(gradient(range(start, start + count)))
        start += count
    return local, gradient(range(n))
