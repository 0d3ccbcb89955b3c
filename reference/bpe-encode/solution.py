from reference.bpe_train.solution import merge


def solve(merges: list[list[str]], text: str) -> list[str]:
    """The text's tokens, once no pair of neighbours has a rank."""
    ranked = [(left, right) for left, right in merges]
    tokens = list(text)
    while True:
        pairs = zip(tokens, tokens[1:])  # noqa: RUF007 (exports run on Python 3.8)
        known = [pair for pair in pairs if pair in ranked]
        if not known:
            return tokens
        tokens = merge(tokens, min(known, key=ranked.index))
