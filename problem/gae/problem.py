from random import Random

from mljudge.problem import *


def sometimes(rng: Random, b: int, n: int) -> list[int]:
    return [int(rng.random() < 0.25) for _ in range(b * n)]


def at_the_end(b: int, n: int) -> list[int]:
    return [int(t == n - 1) for _ in range(b) for t in range(n)]


def ending_high(n: int) -> list[int]:
    return [-1000] * n + [1000]


def ending_low(n: int) -> list[int]:
    return [1000] * n + [-1000]


UNDISCOUNTED = {"b": 1, "n": 60, "gamma": 1, "lam": 1, "done": 0}
SAMPLE = Case(
    "sample", b=1, n=3, gamma=0.5, lam=0.5, rewards=[1, 2, 3], values=[2, 4, 1, 6], done=[0, 1, 0]
)

PROBLEM = Problem(
    title="Generalized advantage estimation",
    topic="RL",
    order=402,
    difficulty="medium",
    builds_on=["q-learning"],
    shortcuts=["torchrl.objectives.value.GAE"],
    inputs=[
        Size("b", 1, 6, "the number of environments", typical=(2, 4)),
        Size("n", 1, 60, "the number of steps", typical=(5, 10)),
        Real("gamma", 0, 1, "the discount", typical=(0.8, 0.99)),
        Real("lam", 0, 1, "the decay of later errors", typical=(0.5, 0.97)),
        Reals("rewards", "b, n", -100, 100, "the reward of each step", typical=(-2, 2)),
        Reals(
            "values",
            "b, n + 1",
            -1000,
            1000,
            "the value before each step, and after the last",
            typical=(-3, 5),
        ),
        Ints("done", "b, n", 0, 1, "1 where a step ends its episode"),
    ],
    outputs=[
        Reals("advantages", "b, n", doc="each step's advantage"),
        Reals("returns", "b, n", doc="each step's target for the value"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 6, done=sometimes), Case("one-episode", 2, done=0)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("ends-at-the-end", done=at_the_end),
                Case("always-done", done=1),
                Case("one-step-errors", lam=0, done=sometimes),
                Case("whole-returns", lam=1, gamma=1, done=sometimes),
                Case("no-rewards", rewards=0.0, done=sometimes),
                Case("greatest-sums", **UNDISCOUNTED, rewards=(99, 100), values=ending_high),
                Case("least-sums", **UNDISCOUNTED, rewards=(-100, -99), values=ending_low),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Largest(done=sometimes), Largest(done=0, gamma=0.999, lam=0.99)]),
    ],
)
