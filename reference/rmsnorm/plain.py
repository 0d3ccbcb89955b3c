from plain_layers import Matrix, Vector, dot


def rms_norm(tokens: Matrix, gain: Vector, eps: float) -> Matrix:
    factors = [(dot(row, row) / len(row) + eps) ** -0.5 for row in tokens]
    return [[g * v * factor for g, v in zip(gain, row)] for row, factor in zip(tokens, factors)]


def solve(eps: float, x: list[Matrix], gain: Vector) -> list[Matrix]:
    return [rms_norm(tokens, gain, eps) for tokens in x]
