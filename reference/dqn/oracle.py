from collections import deque

import torch

from plain_layers import Matrix, Vector


def solve(
    capacity: int,
    period: int,
    rate: float,
    discount: float,
    w0: Matrix,
    b0: Vector,
    states: Matrix,
    actions: list[int],
    rewards: Vector,
    next_states: Matrix,
    done: list[int],
    draws: list[list[int]],
) -> tuple[torch.Tensor, ...]:
    s, r, u, *policy = (
        torch.tensor(a, dtype=torch.float64) for a in (states, rewards, next_states, w0, b0)
    )
    taken, ended = torch.tensor(actions), torch.tensor(done).bool()
    frozen = [tensor.clone() for tensor in policy]
    buffer: deque[int] = deque(maxlen=capacity)
    targets, losses = [], []
    for t, numbers in enumerate(draws):
        buffer.append(t)
        picks = [buffer[number % len(buffer)] for number in numbers]
        future = torch.nn.functional.linear(u[picks], *frozen).amax(1)
        targets.append(r[picks] + discount * future.masked_fill(ended[picks], 0))
        q = torch.nn.functional.linear(s[picks], *(tensor.requires_grad_() for tensor in policy))
        loss = torch.nn.functional.mse_loss(q.gather(1, taken[picks, None])[:, 0], targets[-1])
        gradients = torch.autograd.grad(loss, policy)
        policy = [tensor.detach() - rate * gradient for tensor, gradient in zip(policy, gradients)]
        losses.append(loss.detach())
        if len(losses) % period == 0:
            frozen = [tensor.clone() for tensor in policy]
    return torch.stack(targets), torch.stack(losses), *policy
