from plain_layers import Matrix
from plain_transformer import attention


def grouped_attention(q: list[Matrix], k: list[Matrix], v: list[Matrix]) -> list[Matrix]:
    """The heads of one sequence."""
    shared = [head * len(k) // len(q) for head in range(len(q))]
    return [attention(queries, k[at], v[at], causal=True) for queries, at in zip(q, shared)]


def solve(
    q: list[list[Matrix]], k: list[list[Matrix]], v: list[list[Matrix]]
) -> list[list[Matrix]]:
    return list(map(grouped_attention, q, k, v))
