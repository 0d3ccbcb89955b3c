import math

from plain_layers import Matrix, Vector, dot, matmul, matvec, transpose


def top_direction(matrix: Matrix) -> Vector:
    """A high power of the matrix stretches almost only along its top eigenvector."""
    for _ in range(26):
        trace = sum(row[at] for at, row in enumerate(matrix))
        scaled = [[value / trace for value in row] for row in matrix]
        matrix = matmul(scaled, scaled)
    longest = max(matrix, key=lambda row: dot(row, row))
    return [value / math.hypot(*longest) for value in longest]


def solve(n: int, d: int, k: int, x: Matrix) -> tuple[Matrix, Vector]:
    columns = [[value - math.fsum(column) / n for value in column] for column in transpose(x)]
    covariance = [[dot(a, b) / (n - 1) for b in columns] for a in columns]
    # With the total variance added to each eigenvalue, none is 0 until it is taken out.
    total = sum(covariance[at][at] for at in range(d))
    left = [[covariance[i][j] + total * (i == j) for j in range(d)] for i in range(d)]
    components, variances = [], []
    for _ in range(k):
        v = top_direction(left)
        components.append(v)
        variances.append(dot(v, matvec(covariance, v)))
        left = [
            [e - (variances[-1] + total) * a * b for e, b in zip(row, v)] for row, a in zip(left, v)
        ]
    return components, variances
