Grid = list[list[int]]


def apply(op: int, grid: Grid) -> Grid:
    if op == 0:
        return [row[::-1] for row in grid]
    if op == 1:
        return grid[::-1]
    columns = [list(column) for column in zip(*grid)]
    return columns[::-1] if op == 2 else [column[::-1] for column in columns]


def solve(image: list[Grid], ops: list[int]) -> tuple[int, int, Grid]:
    for op in ops:
        image = [apply(op, grid) for grid in image]
    flat = [[pixel for row in grid for pixel in row] for grid in image]
    return len(image[0]), len(image[0][0]), flat
