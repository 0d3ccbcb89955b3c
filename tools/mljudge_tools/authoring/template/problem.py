from random import Random

from mljudge.problem import *


def constant_rows(rng: Random, n: int, d: int) -> list[list[float]]:
    """A special case takes a seeded `rng` and any earlier inputs, by name."""
    return [[round(rng.uniform(-9, 9), 2)] * d for _ in range(n)]


PROBLEM = Problem(
    title="TITLE",
    topic="Other",
    inputs=[
        Size("n", 1, 30, "the number of rows"),
        Size("d", 1, 20, "the length of a row"),
        Reals("x", "n, d", -1000, 1000, "the matrix", typical=(-5, 5)),
    ],
    outputs=[Reals("y", "n, d", doc="the result")],
    groups=[
        Group("sample", 0, [Case("sample", n=2, d=3, x=[[1, 2, 6], [0, -4, 1]])]),
        Group("basic", 50, [Case("random", 10)]),
        Group(
            "edge",
            50,
            [
                Smallest(),
                Case("tiny-values", 2, x=(-0.001, 0.001)),
                Case("constant-rows", 2, x=constant_rows),
                LowerBounds(),
                UpperBounds(),
                Largest(2),
                Corners(8),
            ],
        ),
    ],
)
