def solve(merges: list[list[str]], text: str) -> list[str]:
    """Works on one string, in which each token stands between angle brackets."""
    marked, rank = "".join(f"<{character}>" for character in text), 0
    while rank < len(merges):
        left, right = merges[rank]
        joined = marked.replace(f"<{left}><{right}>", f"<{left}{right}>")
        marked, rank = joined, (rank + 1 if joined == marked else 0)
    return marked[1:-1].split("><")
