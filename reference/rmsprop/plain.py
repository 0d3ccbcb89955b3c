import math

from plain_layers import (
    Matrix,
    Vector,
    transpose,
)


def solve(lr: float, alpha: float, eps: float, w: Vector, g: Matrix) -> Matrix:
    histories = []
    for weight, slopes in zip(w, transpose(g)):
        average = 0.0
        history = []
        for slope in slopes:
            average = alpha * average + (1 - alpha) * slope * slope
            weight -= lr * slope / (math.sqrt(average) + eps)
            history.append(weight)
        histories.append(history)
    return transpose(histories)
