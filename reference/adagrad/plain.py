import math

from plain_layers import (
    Matrix,
    Vector,
)


def solve(lr: float, eps: float, w: Vector, g: Matrix) -> Matrix:
    totals = [0.0] * len(w)
    history = []
    for slopes in g:
        totals = [total + slope * slope for total, slope in zip(totals, slopes)]
        roots = [math.sqrt(total) + eps for total in totals]
        w = [weight - lr * slope / root for weight, slope, root in zip(w, slopes, roots)]
        history.append(w)
    return history
