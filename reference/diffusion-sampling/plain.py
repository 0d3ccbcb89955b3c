import math

from plain_layers import Matrix, Vector, affine, transpose


def solve(
    steps: int, betas: Vector, x0: Matrix, noise: Matrix, w: Matrix, b: Matrix, z: list[Matrix]
) -> tuple[Matrix, list[Matrix]]:
    def left(count: int) -> float:
        return math.prod(1 - beta for beta in betas[:count])

    signal, rest = left(steps) ** 0.5, (1 - left(steps)) ** 0.5
    path = [[[signal * a + rest * e for a, e in zip(*rows)] for rows in zip(x0, noise)]]
    for t in range(steps - 1, -1, -1):
        share, spread = betas[t] / (1 - left(t + 1)) ** 0.5, betas[t] ** 0.5 * (t > 0)
        rows = []
        for row, draws in zip(path[-1], z[t]):
            guess = map(math.tanh, affine(transpose(w), row, b[t]))
            means = [(v - share * e) / (1 - betas[t]) ** 0.5 for v, e in zip(row, guess)]
            rows.append([mean + spread * draw for mean, draw in zip(means, draws)])
        path.append(rows)
    return path[0], path[1:]
