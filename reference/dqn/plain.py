from plain_layers import Matrix, Vector, affine, dot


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
) -> tuple[Matrix, Vector, Matrix, Vector]:
    """The targets, the losses, and the final weights and bias."""
    w, b, target_w, target_b = list(w0), list(b0), w0, b0
    buffer, targets, losses = [], [], []
    for t, numbers in enumerate(draws):
        buffer.append(t)
        if len(buffer) > capacity:
            buffer.pop(0)
        picks = [buffer[number % len(buffer)] for number in numbers]
        ys, errors = [], []
        for i in picks:
            future = max(affine(target_w, next_states[i], target_b))
            ys.append(rewards[i] if done[i] else rewards[i] + discount * future)
            errors.append(affine(w, states[i], b)[actions[i]] - ys[-1])
        for i, error in zip(picks, errors):
            a, change = actions[i], rate * 2 * error / len(picks)
            w[a] = [weight - change * value for weight, value in zip(w[a], states[i])]
            b[a] -= change
        if (t + 1) % period == 0:
            target_w, target_b = list(w), list(b)
        targets.append(ys)
        losses.append(dot(errors, errors) / len(picks))
    return targets, losses, w, b
