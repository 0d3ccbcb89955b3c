import torch

from plain_layers import Vector
from torch_training import Tensor, tensor


def solve(epochs: int, period: int, lr: float, factor: float, k: float) -> list[Vector]:
    def rates(schedule: Tensor, *settings: object) -> Vector:
        optimizer = torch.optim.SGD([tensor(0.0, trainable=True)], lr=lr)
        scheduler = schedule(optimizer, *settings)
        seen = []
        for _ in range(epochs):
            seen += scheduler.get_last_lr()
            optimizer.step()
            scheduler.step()
        return seen

    schedules = torch.optim.lr_scheduler
    return [
        rates(schedules.StepLR, period, factor),
        rates(schedules.ExponentialLR, factor),
        rates(schedules.LambdaLR, lambda epoch: 1 / (1 + k * epoch)),
    ]
