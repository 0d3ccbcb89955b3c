import numpy as np

from arrays import Array


def solve(
    c: int, h: int, w: int, filters: Array, kernel: Array, stride: Array, pad: Array
) -> tuple[Array, Array]:
    """Each layer's channels, height, width and parameters (n, 4), and the total parameters."""
    summary = []
    for f, k, s, p in zip(filters, kernel, stride, pad):
        parameters = f * (c * k * k + 1)
        c = f or c
        h, w = ((side + 2 * p - k) // s + 1 for side in (h, w))
        summary.append([c, h, w, parameters])
    return summary, np.array(summary)[:, -1].sum()
