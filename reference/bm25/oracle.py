import re
from decimal import Decimal


def solve(n: int, k1: float, b: float, documents: list[str], query: str) -> list[float]:
    """Finds words by regular expressions, and computes in 28 digits."""
    sizes = [len(re.findall("[a-z]+", text)) for text in documents]
    k, share, totals = Decimal(k1), Decimal(b), [Decimal(0)] * n
    for word in re.findall("[a-z]+", query):
        hits = [len(re.findall(rf"\b{word}\b", text)) for text in documents]
        weight = (Decimal(2 * n + 2) / (2 * sum(map(bool, hits)) + 1)).ln()
        for at in filter(hits.__getitem__, range(n)):
            excess = Decimal(sizes[at] * n) / sum(sizes) - 1
            totals[at] += weight * (k + 1) / (1 + k * (1 + share * excess) / hits[at])
    return list(map(float, totals))
