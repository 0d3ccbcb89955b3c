from plain_layers import Matrix, Vector


def solve(
    rate: float,
    discount: float,
    q0: Matrix,
    states: list[int],
    actions: list[int],
    rewards: Vector,
    next_states: list[int],
    done: list[int],
) -> Matrix:
    """The table after learning from each transition in turn."""
    q = [list(row) for row in q0]
    for t, (s, a) in enumerate(zip(states, actions)):
        future = max(q[next_states[t]])
        target = rewards[t] + (1 - done[t]) * discount * future
        q[s][a] = (1 - rate) * q[s][a] + rate * target
    return q
