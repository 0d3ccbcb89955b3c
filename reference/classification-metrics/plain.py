from plain_layers import Matrix, Vector


def solve(
    n: int, classes: int, y: list[int], scores: Matrix
) -> tuple[Vector, Vector, Vector, float, float, Vector]:
    predicted = [row.index(max(row)) for row in scores]
    right = [label for label, guess in zip(y, predicted) if label == guess]
    precision, recall, f1, auc = [], [], [], []
    for c, column in enumerate(zip(*scores)):
        p, r = right.count(c) / max(predicted.count(c), 1), right.count(c) / max(y.count(c), 1)
        precision.append(p)
        recall.append(r)
        f1.append(2 * p * r / (p + r) if p else 0.0)
        own = [score for score, label in zip(column, y) if label == c]
        others = [score for score, label in zip(column, y) if label != c]
        points = [(a > b) + (a == b) / 2 for a in own for b in others]
        auc.append(sum(points) / len(points) if points else 0.5)
    return precision, recall, f1, sum(f1) / classes, len(right) / n, auc
