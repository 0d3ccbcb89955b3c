from random import Random

from library_calls import AUTOGRAD
from mljudge.problem import *


def moved(rng: Random, old_logp: list[float]) -> list[float]:
    """A policy after a few updates: some ratios are inside the range, and some on each side."""
    return [min(round(old + rng.uniform(-0.6, 0.6), 3), 0.0) for old in old_logp]


def unmoved(old_logp: list[float]) -> list[float]:
    return old_logp


SAMPLE = Case(
    "sample",
    n=4,
    eps=0.2,
    old_logp=[-1, -2, -2, -1],
    logp=[-1, -1, -1, -2],
    advantages=[2, 1, -1, -1],
)

PROBLEM = Problem(
    title="The PPO loss",
    topic="RL",
    order=404,
    difficulty="medium",
    builds_on=["gae"],
    shortcuts=AUTOGRAD,
    inputs=[
        Size("n", 1, 100, "the number of actions", typical=(6, 14)),
        Real("eps", 0.01, 0.9, "how far the ratio may move", typical=(0.1, 0.3)),
        Reals(
            "old_logp",
            "n",
            -30,
            0,
            "each action's log-probability when it was taken",
            typical=(-3, -0.6),
        ),
        Reals("logp", "n", -30, 0, "its log-probability now", typical=(-3, 0)),
        Reals("advantages", "n", -100, 100, "its advantage", typical=(-2, 2)),
    ],
    outputs=[
        Real("loss", doc="the loss"),
        Reals("grad", "n", doc="its gradient for logp"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("moved", 6, logp=moved), Case("random", 2)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("first-update", logp=unmoved),
                Case("all-better", logp=moved, advantages=(0, 3)),
                Case("all-worse", 2, logp=moved, advantages=(-3, 0)),
                Case("no-advantage", advantages=0.0),
                Case("far-apart", 2, old_logp=(-30, 0), logp=(-30, 0)),
                LowerBounds(),
                UpperBounds(),
                Corners(16),
            ],
        ),
        Group("large", 20, [Largest(2, logp=moved)]),
    ],
)
