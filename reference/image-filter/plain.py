from plain_convolution import correlate
from plain_layers import Matrix

NAMED: list[Matrix] = [
    [[0, 0, 0], [0, 1, 0], [0, 0, 0]],
    [[-1, -1, -1], [-1, 8, -1], [-1, -1, -1]],
    [[0, -1, 0], [-1, 5, -1], [0, -1, 0]],
]


def same_padding(x: Matrix, rows: int, columns: int) -> Matrix:
    """The image with that many more rows and columns of zeros."""
    above, left = rows // 2, columns // 2
    wide = [[0.0] * left + row + [0.0] * (columns - left) for row in x]
    blank = [[0.0] * len(wide[0])]
    return blank * above + wide + blank * (rows - above)


def solve(x: Matrix, kernel: Matrix, stride: int, same: int) -> list[Matrix]:
    """The image under each of the four kernels."""
    results = []
    for each in [*NAMED, kernel]:
        image = same_padding(x, len(each) - 1, len(each[0]) - 1) if same else x
        results += correlate([image], [[each]], [0.0], stride)
    return results
