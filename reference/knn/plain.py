import math

from plain_layers import Matrix


def solve(
    k: int, x: Matrix, y: list[int], queries: Matrix
) -> tuple[list[list[int]], Matrix, list[int]]:
    neighbours, distances, predictions = [], [], []
    for query in queries:
        squares = [sum((a - b) ** 2 for a, b in zip(query, row)) for row in x]
        nearest = sorted(range(len(x)), key=squares.__getitem__)[:k]
        votes = [y[i] for i in nearest]
        neighbours.append(nearest)
        distances.append([math.sqrt(squares[i]) for i in nearest])
        predictions.append(max(sorted(votes), key=votes.count))
    return neighbours, distances, predictions
