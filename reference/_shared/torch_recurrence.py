"""PyTorch's tanh recurrent cell, for the oracles."""

import torch


def doubles(*lists: object) -> list[torch.Tensor]:
    return [torch.tensor(values, dtype=torch.float64) for values in lists]


def torch_states(
    x: torch.Tensor, h0: torch.Tensor, wx: torch.Tensor, wh: torch.Tensor, b: torch.Tensor
) -> list[torch.Tensor]:
    """The state after each input, from the operator behind nn.RNNCell."""
    states = [h0]
    for step in x:
        states.append(torch.rnn_tanh_cell(step[None], states[-1][None], wx, wh, b)[0])
    return states[1:]
