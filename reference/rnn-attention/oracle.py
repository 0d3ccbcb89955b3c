import torch

from plain_layers import Matrix, Vector
from torch_recurrence import doubles, torch_states


def solve(
    memory: Matrix, x: Matrix, s0: Vector, wa: Matrix, wx: Matrix, ws: Matrix, wc: Matrix, b: Vector
) -> tuple[torch.Tensor, ...]:
    encoded, inputs, state, form = doubles(memory, x, s0, wa)
    # The decoder is an ordinary cell whose input is the step's vector and the context.
    decoder = [torch.hstack(doubles(wx, wc)), *doubles(ws, b)]
    weights, contexts = [], []
    for step in inputs:
        scores = torch.bilinear(state.expand(len(memory), -1), encoded, form[None])
        weights.append(scores.flatten().softmax(0))
        contexts.append(weights[-1] @ encoded)
        (state,) = torch_states(torch.cat([step, contexts[-1]])[None], state, *decoder)
    return torch.stack(weights), torch.stack(contexts), state
