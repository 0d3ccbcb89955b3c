from fractions import Fraction

from plain_layers import Matrix, Vector


def solve(
    k: int, q: Matrix, draft: list[int], p: Matrix, u: Vector, r: float
) -> tuple[int, list[int], Vector]:
    """In exact arithmetic."""
    refused = (i for i, x in enumerate(draft) if Fraction(u[i]) * Fraction(q[i][x]) >= p[i][x])
    at = next(refused, k)
    taken = q[at] if at < k else [0.0] * len(p[at])
    left = [max(Fraction(a) - Fraction(b), Fraction(0)) for a, b in zip(p[at], taken)]
    passed = sum(sum(left[: j + 1]) <= Fraction(r) * sum(left) for j in range(len(left)))
    return at, [*draft[:at], passed], [float(part / sum(left)) for part in left]
