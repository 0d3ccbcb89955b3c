from random import Random

from mljudge.problem import *


def early_end(rng: Random, steps: int, v: int, eos: int) -> list[float]:
    """The end token is often among the best."""
    return [
        round(-rng.uniform(0, 1.5 if j == eos else 3), 3)
        for _ in range(steps * v)
        for j in range(v)
    ]


def late_end(rng: Random, steps: int, v: int, eos: int) -> list[float]:
    return [
        round(-rng.uniform(0, 3) - 40 * (j == eos), 3) for _ in range(steps * v) for j in range(v)
    ]


def two_values(rng: Random, steps: int, v: int) -> list[float]:
    return rng.choices([0.0, -1.0, -1.0], k=steps * v * v)


SAMPLE = Case(
    "sample",
    steps=2,
    v=3,
    width=2,
    start=1,
    eos=0,
    alpha=1,
    logp=[
        [[-1, -1, -1], [-1, -0.75, -2], [-1, -1, -1]],
        [[-1, -1, -1], [-3, -2, -0.25], [-1, -1, -1]],
    ],
)

PROBLEM = Problem(
    title="Beam search",
    topic="Text",
    order=700,
    difficulty="hard",
    builds_on=["seq2seq"],
    inputs=[
        Size("steps", 1, 10, "the greatest length", typical=(3, 6)),
        Size("v", 1, 8, "the size of the vocabulary", typical=(3, 5)),
        Int("width", 1, 8, "the width of the beam", typical=(2, 4)),
        Int("start", 0, "v - 1", "the token before the first"),
        Int("eos", 0, "v - 1", "the end token"),
        Real("alpha", 0, 2, "the length penalty's exponent", typical=(0.4, 1.3)),
        Reals("logp", "steps, v, v", -1000, 0, "the model's scores", typical=(-3, 0)),
    ],
    outputs=[
        Ints("sequences", f"{OPEN}, steps", doc="the best sequences, each padded with -1"),
        Reals("scores", OPEN, doc="their scores"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 5), Case("early-end", 3, logp=early_end)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("greedy", width=1),
                Case("wider-than-the-vocabulary", v=2, width=8),
                Case("never-ends", 2, logp=late_end),
                Case("no-penalty", alpha=0, logp=early_end),
                Case("ties", 3, alpha=0, logp=two_values),
                Case("all-equal", alpha=2, logp=-1.0),
                Case("very-unlikely", logp=(-1000, -900)),
                LowerBounds(),
                UpperBounds(),
                Corners(12),
            ],
        ),
        Group("large", 20, [Largest(2, width=8)]),
    ],
)
