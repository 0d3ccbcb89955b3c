import math

from plain_layers import Matrix, dot, transpose


def features(rows: Matrix) -> Matrix:
    return [[x + 1 if x > 0 else math.exp(x) for x in row] for row in rows]


def head(q: Matrix, k: Matrix, v: Matrix, repeats: int) -> Matrix:
    """A token's sums cover some whole repeats, and the start of its own."""
    keys, means = features(k), []
    for end, query in enumerate(features(q), 1):
        weights = [dot(query, key) for key in keys]
        total, start = sum(weights), sum(weights[:end])
        shares = [1 / (start + earlier * total) / repeats for earlier in range(repeats)]
        own, whole = sum(shares), sum(earlier * share for earlier, share in enumerate(shares))
        means.append([own * dot(weights[:end], c) + whole * dot(weights, c) for c in transpose(v)])
    return means


def solve(
    repeats: int, q: list[list[Matrix]], k: list[list[Matrix]], v: list[list[Matrix]]
) -> list[list[Matrix]]:
    return [[head(a, b, c, repeats) for a, b, c in zip(*sequence)] for sequence in zip(q, k, v)]
