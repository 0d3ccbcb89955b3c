from random import Random

from mljudge.problem import *

SAMPLE = Case(
    "sample",
    n=2,
    m=2,
    sweeps=2,
    discount=0.5,
    rewards=[[1, 0], [0, 4]],
    v0=0,
    p=[[[1, 0], [0, 1]], [[1, 0], [0.5, 0.5]]],
)


def deterministic(rng: Random, n: int, m: int) -> list[list[int]]:
    return [rng.sample([1] + [0] * (n - 1), n) for _ in range(n * m)]


def corridor(n: int) -> list[list[int]]:
    """Action 0 steps right and action 1 steps left, between two walls."""
    ends = [min(max(s + move, 0), n - 1) for s in range(n) for move in (1, -1)]
    return [[int(s == end) for s in range(n)] for end in ends]


def prize_at_left_wall(n: int) -> list[int]:
    return [0, 10] + [0] * (2 * n - 2)


def near_tie(*rewards: float) -> Case:
    m = len(rewards)
    return Case("near-tie", n=1, m=m, sweeps=1, discount=0, p=1, rewards=list(rewards), v0=0)


PROBLEM = Problem(
    title="Value iteration",
    topic="RL",
    order=380,
    difficulty="medium",
    inputs=[
        Size("n", 1, 20, "the number of states"),
        Size("m", 1, 6, "the number of actions"),
        Size("sweeps", 1, 100, "the number of sweeps"),
        Real("discount", 0, 1, "the discount factor", typical=(0.5, 0.99)),
        Probabilities("p", "n, m, n", "the chance of each next state, by state and action"),
        Reals("rewards", "n, m", -100, 100, "the reward by state and action", typical=(-2, 2)),
        Reals("v0", "n", -100, 100, "the initial values", typical=(-9, 9)),
    ],
    outputs=[
        Reals("v", "n", doc="the value of each state"),
        Ints("policy", "n", doc="the greedy action in each state"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [
                Case("zero-start", 2, v0=0),
                Case("random", 3),
                Case("one-sweep", 3, sweeps=1),
                Case("deterministic", 3, p=deterministic),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-action", m=1),
                Case("only-costs", rewards=(-9, -1), v0=0),
                Case(
                    "corridor",
                    2,
                    n=(7, 12),
                    m=2,
                    sweeps=(2, 4),
                    p=corridor,
                    rewards=prize_at_left_wall,
                    v0=0,
                ),
                Case("all-tied", 2, n=(5, 9), rewards=0.1, v0=0.7),
                near_tie(-1, 0, 7e-10),
                near_tie(0, 3e-9, -1),
                near_tie(0, 1e-9),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Largest(discount=0.99), Largest(discount=1, p=deterministic)]),
    ],
)
