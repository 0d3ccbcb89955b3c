import torch

from torch_training import tensor


def solve(steps: int, warmup: int, total: int, max_lr: float, min_lr: float) -> list[float]:
    rates = [*torch.linspace(0, max_lr, warmup + 1, dtype=torch.float64).tolist()[:-1], max_lr]
    optimizer = torch.optim.SGD([tensor(0, trainable=True)], lr=max_lr)
    scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, total - warmup, min_lr)
    optimizer.step()
    for _ in range(warmup, min(total, steps)):
        scheduler.step()
        rates.append(float(scheduler.get_last_lr()[0]))
    return (rates + [min_lr] * steps)[:steps]
