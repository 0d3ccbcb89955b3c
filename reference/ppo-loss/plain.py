import math

from plain_layers import Vector


def solve(
    n: int, eps: float, old_logp: Vector, logp: Vector, advantages: Vector
) -> tuple[float, Vector]:
    terms, grad = [], []
    for old, new, advantage in zip(old_logp, logp, advantages):
        ratio = math.exp(new) / math.exp(old)
        limit = 1 + eps if advantage > 0 else 1 - eps
        held = ratio > limit if advantage > 0 else ratio < limit
        terms.append(-advantage * (limit if held else ratio) / n)
        grad.append(0.0 if held else terms[-1])
    return math.fsum(terms), grad
