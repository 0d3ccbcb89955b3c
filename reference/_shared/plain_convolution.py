"""Sliding windows over images held as lists. No code is shared with NumPy's."""

from plain_layers import Matrix, Vector, dot


def framed(image: Matrix, pad: int, fill: float) -> Matrix:
    """The image inside a border of `pad` cells."""
    blank = [[fill] * (len(image[0]) + 2 * pad)] * pad
    return blank + [[fill] * pad + row + [fill] * pad for row in image] + blank


def patches(channels: list[Matrix], kh: int, kw: int, stride: int) -> list[list[Vector]]:
    """For each place where the window fits, its values by channel, then row, then column."""
    tops = range(0, len(channels[0]) - kh + 1, stride)
    lefts = range(0, len(channels[0][0]) - kw + 1, stride)
    bands = [[row for image in channels for row in image[top : top + kh]] for top in tops]
    return [[[v for row in band for v in row[j : j + kw]] for j in lefts] for band in bands]


def flat(channels: list[Matrix]) -> Vector:
    return [value for image in channels for row in image for value in row]


def correlate(
    channels: list[Matrix], kernels: list[list[Matrix]], bias: Vector, stride: int
) -> list[Matrix]:
    """One image for each filter."""
    grid = patches(channels, len(kernels[0][0]), len(kernels[0][0][0]), stride)
    return [
        [[dot(patch, weights) + offset for patch in row] for row in grid]
        for weights, offset in zip(map(flat, kernels), bias)
    ]


def pooled(image: Matrix, kh: int, kw: int, stride: int) -> Matrix:
    return [[max(patch) for patch in row] for row in patches([image], kh, kw, stride)]
