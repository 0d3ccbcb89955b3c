from plain_layers import (
    Matrix,
    Vector,
    transpose,
)


def solve(lr: float, mu: float, w: Vector, g: Matrix) -> Matrix:
    histories = []
    for weight, slopes in zip(w, transpose(g)):
        speed, history = 0.0, []
        for slope in slopes:
            speed = mu * speed + slope
            weight -= lr * speed
            history.append(weight)
        histories.append(history)
    return transpose(histories)
