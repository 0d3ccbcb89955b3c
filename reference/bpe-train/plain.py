import re


def solve(steps: int, text: str) -> tuple[list[list[str]], list[str]]:
    """Works on one string, in which each token stands between angle brackets."""
    marked, merges = "".join(f"<{character}>" for character in text), []
    for _ in range(steps):
        pairs = re.findall("(?=(<[^>]*><[^>]*>))", marked)
        best = min(pairs, key=lambda pair: (-pairs.count(pair), marked.index(pair)), default="")
        if pairs.count(best) < 2:
            break
        merges.append(best[1:-1].split("><"))
        marked = marked.replace(best, best.replace("><", ""))
    return merges, marked[1:-1].split("><")
