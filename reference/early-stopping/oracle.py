import torch

from torch_training import tensor


def solve(patience: int, delta: int, errors: list[int]) -> tuple[int, int]:
    """Training stops where PyTorch's plateau rule would first lower the learning rate."""
    optimizer = torch.optim.SGD([tensor(0.0, trainable=True)], lr=1)
    plateau = torch.optim.lr_scheduler.ReduceLROnPlateau(
        optimizer, patience=patience - 1, threshold=delta, threshold_mode="abs"
    )
    for epoch, error in enumerate(errors):
        plateau.step(error)
        if optimizer.param_groups[0]["lr"] < 1:
            return epoch, errors.index(int(plateau.best))
    return len(errors) - 1, errors.index(int(plateau.best))
