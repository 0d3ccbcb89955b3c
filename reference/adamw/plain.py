import math

from plain_layers import Matrix, Vector, transpose


def solve(
    lr: float, beta1: float, beta2: float, eps: float, weight_decay: float, w: Vector, g: Matrix
) -> Matrix:
    histories = []
    for weight, slopes in zip(w, transpose(g)):
        first = second = 0.0
        history = []
        for t, slope in enumerate(slopes, 1):
            first = beta1 * first + (1 - beta1) * slope
            second = beta2 * second + (1 - beta2) * slope * slope
            direction = first / (1 - beta1**t) / (math.sqrt(second / (1 - beta2**t)) + eps)
            weight -= lr * direction + lr * weight_decay * weight
            history.append(weight)
        histories.append(history)
    return transpose(histories)
