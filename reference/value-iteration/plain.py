from plain_layers import Matrix, Vector, dot


def greedy(q: Vector) -> int:
    return min(action for action, value in enumerate(q) if max(q) - value <= 1e-9)


def solve(
    sweeps: int, discount: float, p: list[Matrix], rewards: Matrix, v0: Vector
) -> tuple[Vector, list[int]]:
    """The values and the greedy policy."""

    def worth(s: int, v: Vector) -> Vector:
        return [reward + discount * dot(chances, v) for reward, chances in zip(rewards[s], p[s])]

    states, v = range(len(v0)), v0
    for _ in range(sweeps):
        v = [max(worth(s, v)) for s in states]
    return v, [greedy(worth(s, v)) for s in states]
