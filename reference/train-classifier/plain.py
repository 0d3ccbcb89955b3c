import math

from plain_layers import Matrix


def solve(c: int, y_train: list[int], x_train: Matrix, x_test: Matrix) -> list[int]:
    """Every training point votes, with a weight that falls steeply with its distance."""
    labels = []
    for point in x_test:
        gaps = [math.dist(point, other) for other in x_train]
        least, votes = min(gaps), [0.0] * c
        for gap, label in zip(gaps, y_train):
            votes[label] += (least / gap) ** 10 if gap else 1
        labels.append(votes.index(max(votes)))
    return labels
