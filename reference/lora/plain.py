from plain_layers import Matrix, add, matmul, transpose


def solve(
    r: int, alpha: float, x: list[Matrix], w: Matrix, a: Matrix, b: Matrix, dy: list[Matrix]
) -> tuple[list[Matrix], list[Matrix], Matrix, Matrix, Matrix]:
    """Merges first, and goes back through the merged matrix."""

    def scaled(left: Matrix, right: Matrix) -> Matrix:
        return [[alpha / r * value for value in row] for row in matmul(left, right)]

    merged = list(map(add, w, scaled(b, a)))
    tokens, slopes = ([row for rows in batch for row in rows] for batch in (x, dy))
    dmerged = matmul(transpose(slopes), tokens)
    y = [matmul(rows, transpose(merged)) for rows in x]
    dx = [matmul(rows, merged) for rows in dy]
    return y, dx, scaled(transpose(b), dmerged), scaled(dmerged, transpose(a)), merged
