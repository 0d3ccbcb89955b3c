import torch

from plain_layers import Matrix
from torch_training import Tensor, tensor


def solve(c_out: int, c_in: int, kh: int, kw: int, u: Matrix, z: Matrix) -> list[Tensor]:
    """Each initializer's scale is its output divided by unscaled draws from the same seed."""

    def size(fill: Tensor, *bounds: float) -> Tensor:
        blank = torch.empty(c_out, c_in, kh, kw, dtype=torch.float64)
        return fill(blank, *bounds, generator=torch.Generator().manual_seed(0)).norm()

    init = torch.nn.init
    uniform, normal = (
        (2 * tensor(u) - 1) / size(init.uniform_, -1, 1),
        tensor(z) / size(init.normal_),
    )
    return [
        size(init.xavier_uniform_) * uniform,
        size(init.xavier_normal_) * normal,
        size(init.kaiming_uniform_) * uniform,
        size(init.kaiming_normal_) * normal,
    ]
