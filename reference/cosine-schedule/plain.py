import math


def solve(steps: int, warmup: int, total: int, max_lr: float, min_lr: float) -> list[float]:
    rates = []
    for t in range(steps):
        if t < warmup:
            rates.append(max_lr * t / warmup)
        elif t > total:
            rates.append(min_lr)
        else:
            share = math.cos(math.pi / 2 * (t - warmup) / (total - warmup)) ** 2
            rates.append(share * max_lr + (1 - share) * min_lr)
    return rates
