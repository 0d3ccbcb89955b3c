import math

from plain_layers import Matrix, Vector, cross_entropy, dot, transpose


def solve(n: int, temperature: float, images: Matrix, texts: Matrix) -> tuple[Matrix, float]:
    def length(row: Vector) -> float:
        return max(math.hypot(*row), 1e-12)

    logits = [[dot(a, b) / (length(a) * length(b) * temperature) for b in texts] for a in images]
    return logits, cross_entropy(logits + transpose(logits), list(range(n)) * 2)
