import math

from plain_layers import Matrix, Vector


def solve(
    temperature: float, k: int, p: float, logits: Matrix, u: Vector
) -> tuple[Matrix, list[int]]:
    rows, tokens = [], []
    for scores, draw in zip(logits, u):
        best = sorted(enumerate(scores), key=lambda item: (-item[1], item[0]))[:k]
        weights = [math.exp((score - best[0][1]) / temperature) for _, score in best]
        row, mass = [0.0] * len(scores), 0.0
        for (token, _), weight in zip(best, weights):
            row[token] = weight
            mass += weight
            if mass >= p * sum(weights):
                break
        rows.append([weight / mass for weight in row])
        tokens.append(next(j for j in range(len(row)) if sum(row[: j + 1]) > draw * mass))
    return rows, tokens
