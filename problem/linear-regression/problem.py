from random import Random

from mljudge.problem import *


def equal_features(rng: Random, n: int, d: int) -> list[list[float]]:
    return [[round(rng.uniform(-9, 9), 2)] * d for _ in range(n)]


def on_a_plane(x: list[list[float]]) -> list[float]:
    return [round(7 + row[0] - 2 * row[-1], 3) for row in x]


PROBLEM = Problem(
    title="Ridge regression",
    topic="Classical",
    order=410,
    difficulty="easy",
    builds_on=["l1-l2"],
    shortcuts=["sklearn.linear_model.Ridge", "sklearn.linear_model.ridge_regression"],
    inputs=[
        Size("n", 1, 40, "the number of examples", typical=(7, 14)),
        Size("d", 1, 6, "the number of features", typical=(2, 5)),
        Real("alpha", 0.001, 100, "the strength of the penalty", typical=(0.1, 5)),
        Reals("x", "n, d", -10, 10, "the examples", typical=(-2, 5)),
        Reals("y", "n", -100, 100, "the targets", typical=(-5, 15)),
    ],
    outputs=[Reals("w", "d", doc="the weights"), Real("b", doc="the intercept")],
    groups=[
        Group("sample", 0, [Case("sample", n=3, d=1, alpha=2, x=[[1], [2], [3]], y=[2, 4, 9])]),
        Group("basic", 40, [Case("random", 6), Case("square", n=4, d=4)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-example", n=1),
                Case("wide", 2, n=3, d=6),
                Case("equal-features", alpha=0.001, x=equal_features),
                Case("on-a-plane", alpha=0.001, y=on_a_plane),
                Case("constant-features", x=2.5),
                Case("constant-target", y=-40.0),
                Case("close-together", 2, alpha=0.001, x=(9.99, 10), y=(-100, 100)),
                Case("faint-slope", n=2, d=1, alpha=1, x=[0, 0.1], y=[0, 0.002]),
                Case("unit-system", n=2, d=1, alpha=0.5, x=[0, 1], y=[-3, 8]),
                LowerBounds(),
                UpperBounds(),
                Corners(16),
            ],
        ),
        Group("large", 20, [Largest(2)]),
    ],
)
