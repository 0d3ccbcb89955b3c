import numpy as np

from arrays import Array


def solve(steps: int, warmup: int, total: int, max_lr: float, min_lr: float) -> Array:
    """The learning rate at each step (steps)."""
    t = np.arange(steps)
    rising = max_lr * t[:warmup] / warmup
    progress = np.minimum((t[warmup:] - warmup) / (total - warmup), 1)
    falling = min_lr + (max_lr - min_lr) * (1 + np.cos(np.pi * progress)) / 2
    return np.append(rising, falling)
