from plain_layers import Matrix

Ranked = list[tuple[float, list[int]]]


def best(candidates: Ranked, width: int) -> Ranked:
    """Those with the highest numbers, and of equals the first in dictionary order."""
    return sorted(candidates, key=lambda candidate: (-candidate[0], candidate[1]))[:width]


def solve(
    steps: int, width: int, start: int, eos: int, alpha: float, logp: list[Matrix]
) -> tuple[list[list[int]], list[float]]:
    """The best finished sequences, padded to `steps`, and their scores."""
    beam: Ranked = [(0, [])]
    finished: Ranked = []
    for table in logp:
        extensions = [
            (total + gain, [*tokens, token])
            for total, tokens in beam
            for token, gain in enumerate(table[tokens[-1] if tokens else start])
        ]
        kept = best(extensions, width)
        finished += [(total, tokens) for total, tokens in kept if tokens[-1] == eos]
        beam = [(total, tokens) for total, tokens in kept if tokens[-1] != eos]
    scored = [(total / len(tokens) ** alpha, tokens) for total, tokens in finished + beam]
    winners = best(scored, width)
    sequences = [tokens + [-1] * (steps - len(tokens)) for _, tokens in winners]
    return sequences, [score for score, _ in winners]
