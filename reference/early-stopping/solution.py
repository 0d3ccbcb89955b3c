from arrays import Array


def solve(n: int, patience: int, delta: int, errors: Array) -> tuple[int, int]:
    """The last epoch run and the best epoch, given each epoch's validation errors (n)."""
    best = 0
    for epoch, error in enumerate(errors):
        if error < errors[best] - delta:
            best = epoch
        if epoch - best == patience:
            return epoch, best
    return n - 1, best
