"""Linear algebra and layers on lists, for the plain solutions. No code is shared with NumPy's."""

import math
from operator import mul

Vector = list[float]
Matrix = list[Vector]


def dot(a: Vector, b: Vector) -> float:
    total: float = sum(map(mul, a, b), 0.0)
    return total


def add(a: Vector, b: Vector) -> Vector:
    return [left + right for left, right in zip(a, b)]


def transpose(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix)]


def matvec(matrix: Matrix, vector: Vector) -> Vector:
    return [dot(row, vector) for row in matrix]


def matmul(a: Matrix, b: Matrix) -> Matrix:
    columns = transpose(b)
    return [matvec(columns, row) for row in a]


def affine(weights: Matrix, vector: Vector, bias: Vector) -> Vector:
    """A linear layer whose weights have one row for each output."""
    return add(matvec(weights, vector), bias)


def relu(vector: Vector) -> Vector:
    return [max(value, 0.0) for value in vector]


def sigmoid(value: float) -> float:
    small = math.exp(-abs(value))
    return (1 if value >= 0 else small) / (1 + small)


def softmax(scores: Vector) -> Vector:
    top = max(scores)
    weights = [math.exp(score - top) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]


def cross_entropy(logits: Matrix, labels: list[int]) -> float:
    """The mean loss over the rows."""
    loss = 0.0
    for row, label in zip(logits, labels):
        top = max(row)
        loss += top - row[label] + math.log(sum(math.exp(score - top) for score in row))
    return loss / len(labels)
