import numpy as np

from arrays import Array


def solve(n: int, k1: float, b: float, documents: list[str], query: str) -> Array:
    """The score (n) of each document."""
    texts = [document.split() for document in documents]
    lengths = np.array([len(words) for words in texts])
    damping = k1 * (1 - b + b * lengths / lengths.mean())
    scores = np.zeros(n)
    for word in query.split():
        f = np.array([words.count(word) for words in texts])
        found = np.flatnonzero(f)
        m = len(found)
        idf = np.log(1 + (n - m + 0.5) / (m + 0.5))
        scores[found] += idf * f[found] * (k1 + 1) / (f + damping)[found]
    return scores
