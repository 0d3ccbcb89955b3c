from random import Random
from typing import Any

from mljudge.problem import *


def nearby(rng: Random, old_logp: Any) -> list[float]:
    every = (value for group in old_logp for row in group for value in row)
    return [min(round(value + rng.uniform(-0.6, 0.6), 3), 0.0) for value in every]


def unmoved(old_logp: Any) -> Any:
    return old_logp


def right_or_wrong(rng: Random, b: int, g: int) -> list[float]:
    return rng.choices([0.0, 1.0], k=b * g)


def one_group_alike(rng: Random, b: int, g: int) -> list[float]:
    return [float(i and rng.randint(0, 9)) or 1.0 for i in range(b) for _ in range(g)]


NEAR = {"logp": nearby, "ref_logp": nearby}
SAMPLE = Case(
    "sample",
    b=1,
    g=3,
    n=2,
    eps=0.2,
    beta=0.1,
    rewards=[0, 1, 2],
    lengths=[1, 2, 1],
    old_logp=[-1, -9, -1, -1, -2, -9],
    logp=[-1, -1, -1, -1, -1, -1],
    ref_logp=[-1, -5, -1, -2, -1, -5],
)

PROBLEM = Problem(
    title="The GRPO loss",
    topic="RL",
    order=408,
    difficulty="hard",
    builds_on=["ppo-loss"],
    shortcuts=["trl.GRPOTrainer"],
    inputs=[
        Size("b", 1, 4, "the number of prompts", typical=(2, 3)),
        Size("g", 2, 8, "the number of responses to each", typical=(3, 5)),
        Size("n", 1, 10, "the padded length", typical=(3, 6)),
        Real("eps", 0.01, 0.9, "how far the ratio may move", typical=(0.1, 0.3)),
        Real("beta", 0, 1, "the weight of the KL term", typical=(0.02, 0.3)),
        Reals("rewards", "b, g", -100, 100, "each response's reward", typical=(-1, 3)),
        Ints("lengths", "b, g", 1, "n", "each response's number of tokens"),
        Reals(
            "old_logp",
            "b, g, n",
            -20,
            0,
            "each token's log-probability when it was drawn",
            typical=(-3, -0.6),
        ),
        Reals("logp", "b, g, n", -20, 0, "its log-probability now", typical=(-3, 0)),
        Reals("ref_logp", "b, g, n", -20, 0, "the reference model's", typical=(-3, 0)),
    ],
    outputs=[
        Reals("advantages", "b, g", doc="each response's advantage"),
        Real("loss", doc="the loss"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [Case("nearby", 5, **NEAR), Case("right-or-wrong", 3, rewards=right_or_wrong, **NEAR)],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-group-alike", 2, rewards=one_group_alike, **NEAR),
                Case("close-rewards", 2, rewards=(99.9995, 100), **NEAR),
                Case("first-update", logp=unmoved, ref_logp=unmoved),
                Case("far-apart", old_logp=(-20, 0), logp=(-20, 0), ref_logp=(-20, 0)),
                LowerBounds(),
                UpperBounds(),
                Corners(28),
            ],
        ),
        Group("large", 20, [Largest(2, **NEAR)]),
    ],
)
