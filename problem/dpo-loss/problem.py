from random import Random
from typing import Any

from mljudge.problem import *


def padded(rng: Random, b: int, n: int) -> list[int]:
    """A prompt, then the response, then padding."""
    rows = [sorted(rng.sample(range(n + 1), 2)) for _ in range(b)]
    return [int(first <= t < end) for first, end in rows for t in range(n)]


def copy_of(name: str) -> Any:
    return lambda earlier: earlier[name]


MASKS = {"chosen_mask": padded, "rejected_mask": padded}
SAMPLE = Case(
    "sample",
    b=1,
    n=3,
    beta=0.5,
    chosen=[-1, -1, -9],
    chosen_ref=[-2, -3, -1],
    chosen_mask=[1, 1, 0],
    rejected=[-2, -1, -1],
    rejected_ref=[-1, -1, -1],
    rejected_mask=[1, 1, 1],
)

PROBLEM = Problem(
    title="The DPO loss",
    topic="RL",
    order=406,
    difficulty="medium",
    builds_on=["softmax-cross-entropy"],
    shortcuts=["trl.DPOTrainer"],
    inputs=[
        Size("b", 1, 8, "the number of pairs", typical=(2, 5)),
        Size("n", 1, 24, "the padded length", typical=(4, 9)),
        Real("beta", 0.01, 5, "the strength of the tie to the reference", typical=(0.05, 0.9)),
        Reals(
            "chosen",
            "b, n",
            -100,
            0,
            "the policy's log-probabilities of the better response",
            typical=(-3, 0),
        ),
        Reals("chosen_ref", "b, n", -100, 0, "the reference model's", typical=(-3, 0)),
        Ints("chosen_mask", "b, n", 0, 1, "1 at the better response's own tokens"),
        Reals(
            "rejected",
            "b, n",
            -100,
            0,
            "the policy's log-probabilities of the worse response",
            typical=(-3, 0),
        ),
        Reals("rejected_ref", "b, n", -100, 0, "the reference model's", typical=(-3, 0)),
        Ints("rejected_mask", "b, n", 0, 1, "1 at the worse response's own tokens"),
    ],
    outputs=[Reals("margins", "b", doc="each pair's margin"), Real("loss", doc="the loss")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [Case("padded", 6, **MASKS), Case("full", 2, chosen_mask=1, rejected_mask=1)],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("untrained", chosen_ref=copy_of("chosen"), rejected_ref=copy_of("rejected")),
                Case("empty-response", chosen_mask=0),
                Case("very-wrong", 2, beta=5, chosen=(-100, -80), chosen_mask=1),
                Case("very-right", beta=5, rejected=(-100, -80), rejected_mask=1),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Largest(2, **MASKS)]),
    ],
)
