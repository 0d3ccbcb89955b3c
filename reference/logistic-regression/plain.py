import math

from plain_layers import Matrix, Vector, dot, sigmoid, transpose


def solve(
    n: int, steps: int, lr: float, x: Matrix, y: Vector, w: Vector, b: float
) -> tuple[Vector, Vector, float]:
    losses = []
    for _ in range(steps):
        logits = [dot(row, w) + b for row in x]
        against = [-z if label else z for z, label in zip(logits, y)]
        losses.append(sum(max(z, 0) + math.log1p(math.exp(-abs(z))) for z in against) / n)
        errors = [(sigmoid(z) - label) / n for z, label in zip(logits, y)]
        w = [weight - lr * dot(column, errors) for weight, column in zip(w, transpose(x))]
        b -= lr * sum(errors)
    return losses, w, b
