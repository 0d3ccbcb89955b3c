import math

from plain_layers import Matrix, affine


def solve(classes: int, n: int, alpha: float, x: Matrix, y: list[int], queries: Matrix) -> Matrix:
    weights, biases = [], []
    for c in range(classes):
        documents = [row for row, label in zip(x, y) if label == c]
        smoothed = [sum(column) + alpha for column in zip(*documents)]
        weights.append([math.log(count / sum(smoothed)) for count in smoothed])
        biases.append(math.log(len(documents) / n))
    answer = []
    for query in queries:
        scores = affine(weights, query, biases)
        gaps = [score - max(scores) for score in scores]
        total = math.log(sum(map(math.exp, gaps)))
        answer.append([gap - total for gap in gaps])
    return answer
