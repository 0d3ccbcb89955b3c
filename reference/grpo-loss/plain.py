import math
import statistics

from plain_layers import Matrix


def solve(
    eps: float,
    beta: float,
    rewards: Matrix,
    lengths: list[list[int]],
    old_logp: list[Matrix],
    logp: list[Matrix],
    ref_logp: list[Matrix],
) -> tuple[Matrix, float]:
    advantages, losses = [], []
    for i, group in enumerate(rewards):
        middle, spread = statistics.fmean(group), statistics.stdev(group)
        advantages.append([(reward - middle) / (spread + 0.0001) for reward in group])
        for j, gain in enumerate(advantages[i]):
            terms = []
            for t in range(lengths[i][j]):
                ratio = math.exp(logp[i][j][t] - old_logp[i][j][t])
                held = min(ratio, 1 + eps) if gain > 0 else max(ratio, 1 - eps)
                gap = ref_logp[i][j][t] - logp[i][j][t]
                terms.append(beta * (math.expm1(gap) - gap) - held * gain)
            losses.append(statistics.fmean(terms))
    return advantages, statistics.fmean(losses)
