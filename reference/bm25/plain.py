import math
from collections import Counter


def solve(n: int, k1: float, b: float, documents: list[str], query: str) -> list[float]:
    """Looks each word up in an index of the documents that hold it."""
    index: dict[str, list[tuple[int, int]]] = {}
    for at, document in enumerate(documents):
        for word, count in Counter(document.split()).items():
            index.setdefault(word, []).append((at, count))
    sizes = [len(document.split()) for document in documents]
    scores = [0.0] * n
    for word in query.split():
        for at, count in index.get(word, []):
            rarity = math.log((n + 1) / (len(index[word]) + 0.5))
            stretch = 1 - b + b * sizes[at] * n / sum(sizes)
            scores[at] += rarity * count * (k1 + 1) / (count + k1 * stretch)
    return scores
