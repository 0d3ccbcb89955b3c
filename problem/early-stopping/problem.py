from collections.abc import Callable
from itertools import accumulate
from random import Random

from mljudge.problem import *


def walk(fall: int, rise: int) -> Callable[[Random, int], list[int]]:
    """Errors that change by at most these amounts in each epoch."""

    def errors(rng: Random, n: int) -> list[int]:
        changes = (rng.randint(-fall, rise) for _ in range(n - 1))
        return list(accumulate(changes, initial=rng.randint(5000, 9000)))

    return errors


PROBLEM = Problem(
    title="Early stopping",
    topic="Regularization",
    order=140,
    difficulty="easy",
    inputs=[
        Size("n", 1, 1000, "the number of epochs", typical=(15, 40)),
        Int(
            "patience",
            1,
            100,
            "the number of epochs in a row without improvement that stops training",
            typical=(2, 5),
        ),
        Int("delta", 0, 1000, "the margin that an improvement must exceed", typical=(0, 4)),
        Ints("errors", "n", 0, 10000, "the validation errors after each epoch"),
    ],
    outputs=[Int("stop", doc="the last epoch that is run"), Int("best", doc="the best epoch")],
    groups=[
        Group(
            "sample",
            0,
            [Case("sample", n=8, patience=3, delta=1, errors=[50, 40, 42, 30, 29, 30, 35, 10])],
        ),
        Group(
            "basic",
            40,
            [
                Case("noisy", 5, delta=0, errors=walk(30, 25)),
                Case("with-margin", 5, delta=(5, 12), errors=walk(20, 12)),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("flat", delta=0, errors=70),
                Case("ties", 3, delta=0, errors=walk(1, 1)),
                Case("creeping", 4, delta=(2, 4), errors=walk(2, 0)),
                Case("always-better", delta=0, errors=lambda n: list(range(n, 0, -1))),
                Case("always-worse", errors=lambda n: list(range(n))),
                Case("no-patience", 2, patience=1, errors=walk(30, 5)),
                Case("saved-at-the-last", n=6, patience=3, delta=0, errors=[9, 9, 9, 8, 9, 9]),
                Case("never-stops", 2, patience=50),
                LowerBounds(),
                UpperBounds(),
                Case("worst-start", errors=10000),
                Corners(20),
            ],
        ),
        Group("large", 20, [Largest(3, patience=(20, 60), errors=walk(9, 8))]),
    ],
)
