from collections import Counter


def merge(tokens: list[str], pair: tuple[str, str]) -> list[str]:
    """The tokens with each occurrence of the pair joined, from left to right."""
    merged, at = [], 0
    while at < len(tokens):
        width = 2 if tuple(tokens[at : at + 2]) == pair else 1
        merged.append("".join(tokens[at : at + width]))
        at += width
    return merged


def solve(steps: int, text: str) -> tuple[list[tuple[str, str]], list[str]]:
    """The pairs merged, and the text's tokens after them."""
    tokens, merges = list(text), []
    for _ in range(steps):
        counts = Counter(zip(tokens, tokens[1:]))  # noqa: RUF007 (exports run on Python 3.8)
        if all(count < 2 for count in counts.values()):
            break
        pair = max(counts, key=lambda pair: counts[pair])
        merges.append(pair)
        tokens = merge(tokens, pair)
    return merges, tokens
