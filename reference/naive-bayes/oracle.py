from decimal import Decimal

Counts = list[list[int]]


def solve(
    classes: int, alpha: float, x: Counts, y: list[int], queries: Counts
) -> list[list[float]]:
    """Multiplies the probabilities themselves, in decimals that do not underflow."""
    seen = [[Decimal(alpha)] * len(x[0]) for _ in range(classes)]
    for row, label in zip(x, y):
        seen[label] = [a + b for a, b in zip(seen[label], row)]
    answer = []
    for query in queries:
        chances = [Decimal(y.count(c)) for c in range(classes)]
        for c, words in enumerate(seen):
            for count, times in zip(words, query):
                chances[c] *= (count / sum(words)) ** times
        answer.append([float((chance / sum(chances)).ln()) for chance in chances])
    return answer
