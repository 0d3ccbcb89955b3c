import torch

from plain_layers import Matrix
from torch_training import Tensor, tensor


def solve(
    beta: float,
    chosen: Matrix,
    chosen_ref: Matrix,
    chosen_mask: Matrix,
    rejected: Matrix,
    rejected_ref: Matrix,
    rejected_mask: Matrix,
) -> tuple[Tensor, Tensor]:
    ratios = tensor([chosen, rejected]) - tensor([chosen_ref, rejected_ref])
    signed = tensor([chosen_mask, rejected_mask]) * tensor([beta, -beta])[:, None, None]
    margins = torch.einsum("sbn,sbn->b", ratios, signed)
    return margins, -torch.nn.functional.logsigmoid(margins).mean()
