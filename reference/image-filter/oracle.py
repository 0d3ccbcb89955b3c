import warnings

import torch

from plain_layers import Matrix


def solve(x: Matrix, kernel: Matrix, stride: int, same: int) -> list[torch.Tensor]:
    image, given = (torch.tensor(a, dtype=torch.float64) for a in (x, kernel))
    centre = torch.zeros(3, 3, dtype=torch.float64)
    centre[1, 1] = 1
    cross = torch.tensor([[0, 1, 0], [1, 1, 1], [0, 1, 0]])
    mode = "same" if same else "valid"
    # PyTorch warns that even kernels cost a copy, and refuses same mode with a stride.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        return [
            torch.conv2d(image[None], each[None, None], padding=mode)[0, ::stride, ::stride]
            for each in (centre, 9 * centre - 1, 6 * centre - cross, given)
        ]
