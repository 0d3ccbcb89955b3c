from itertools import product

from plain_convolution import flat
from plain_layers import Matrix, Vector

Stack = list[list[Matrix]]


def zeros_like(stack: Stack) -> Stack:
    return [[[[0.0] * len(row) for row in plane] for plane in item] for item in stack]


def solve(
    n: int, c: int, f: int, stride: int, pad: int, x: Stack, kernels: Stack, dy: Stack
) -> tuple[Stack, Stack, Vector]:
    """Each product of a weight and a pixel sends a gradient to both."""

    def meetings(outputs: int, cells: int, pixels: int) -> list[tuple[int, int, int]]:
        pairs = product(range(outputs), range(cells))
        places = [(i, u, i * stride + u - pad) for i, u in pairs]
        return [place for place in places if 0 <= place[2] < pixels]

    down = meetings(len(dy[0][0]), len(kernels[0][0]), len(x[0][0]))
    across = meetings(len(dy[0][0][0]), len(kernels[0][0][0]), len(x[0][0][0]))
    dx, dkernels = zeros_like(x), zeros_like(kernels)
    for e, m, k, (i, u, row), (j, v, column) in product(range(n), range(f), range(c), down, across):
        dx[e][k][row][column] += dy[e][m][i][j] * kernels[m][k][u][v]
        dkernels[m][k][u][v] += dy[e][m][i][j] * x[e][k][row][column]
    return dx, dkernels, [sum(flat([maps[m] for maps in dy])) for m in range(f)]
