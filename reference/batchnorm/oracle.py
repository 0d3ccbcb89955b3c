from torch.nn import functional

from plain_layers import Matrix, Vector
from torch_training import Tensor, tensor


def solve(
    momentum: float,
    x: Matrix,
    gain: Vector,
    bias: Vector,
    run_mean: Vector,
    run_var: Vector,
    x_eval: Matrix,
) -> tuple[Tensor, ...]:
    mean, variance, weight, shift = map(tensor, (run_mean, run_var, gain, bias))
    y = functional.batch_norm(tensor(x), mean, variance, weight, shift, True, momentum)
    return y, mean, variance, functional.batch_norm(tensor(x_eval), mean, variance, weight, shift)
