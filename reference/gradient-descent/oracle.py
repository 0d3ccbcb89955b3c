import torch
from torch.nn import functional

from plain_layers import Matrix, Vector
from torch_training import Tensor, tensor


def solve(
    batch: int, lr: float, x: Matrix, y: Vector, w: Vector, b: float, shuffles: list[list[int]]
) -> tuple[int, Tensor, Tensor]:
    examples, targets = tensor(x), tensor(y)
    weights, bias = tensor(w, trainable=True), tensor(b, trainable=True)
    optimizer = torch.optim.SGD([weights, bias], lr=lr)
    batches = [
        rows for order in shuffles for rows in torch.utils.data.BatchSampler(order, batch, False)
    ]
    for rows in batches:
        optimizer.zero_grad()
        loss: Tensor = functional.mse_loss(examples[rows] @ weights + bias, targets[rows])
        loss.backward()
        optimizer.step()
    return len(batches), weights, bias
