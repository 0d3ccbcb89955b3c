"""A second opinion on lists, which also serves platforms that have no NumPy."""


def solve(x: list[list[float]]) -> list[list[float]]:
    means = [sum(row) / len(row) for row in x]
    return [[value - mean for value in row] for row, mean in zip(x, means)]
