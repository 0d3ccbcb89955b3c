from plain_layers import Matrix
from plain_transformer import attention


def slide(q: Matrix, k: Matrix, v: Matrix, window: int) -> Matrix:
    spans = [slice(max(end - window, 0), end) for end in range(1, len(q) + 1)]
    return [attention([query], k[span], v[span])[0] for query, span in zip(q, spans)]


def solve(
    window: int, q: list[list[Matrix]], k: list[list[Matrix]], v: list[list[Matrix]]
) -> list[list[Matrix]]:
    return [[slide(a, b, c, window) for a, b, c in zip(*sequence)] for sequence in zip(q, k, v)]
