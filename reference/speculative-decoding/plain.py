import math

from plain_layers import Matrix, Vector


def solve(
    q: Matrix, draft: list[int], p: Matrix, u: Vector, r: float
) -> tuple[int, list[int], Vector]:
    tokens, weights = [], p[-1]
    for token, draw, small, large in zip(draft, u, q, p):
        if draw * small[token] >= large[token]:
            weights = [wanted - min(wanted, given) for wanted, given in zip(large, small)]
            break
        tokens.append(token)
    total = math.fsum(weights)
    last = next(j for j in range(len(weights)) if math.fsum(weights[: j + 1]) > r * total)
    return len(tokens), [*tokens, last], [weight / total for weight in weights]
