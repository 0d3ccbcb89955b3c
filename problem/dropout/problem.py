from random import Random

from mljudge.problem import *


def around_p(rng: Random, n: int, d: int, p: float) -> list[float]:
    """Draws equal to p, and just to either side."""
    return [p, *(rng.choice([p, round(p - 1e-9, 9), round(p + 1e-9, 9)]) for _ in range(n * d - 1))]


def long_decimals(rng: Random, n: int, d: int) -> list[float]:
    return [rng.uniform(-5, 5) for _ in range(n * d)]


PROBLEM = Problem(
    title="Dropout",
    topic="Regularization",
    order=120,
    difficulty="easy",
    inputs=[
        Size("n", 1, 50, "the number of examples"),
        Size("d", 1, 40, "the number of units"),
        Real("p", 0, 0.99, "the probability of dropping a unit", typical=(0.1, 0.8)),
        Reals("x", "n, d", -1000, 1000, "the activations", typical=(-5, 5)),
        Reals("u", "n, d", 0, 1, "one uniform random draw for each activation"),
    ],
    outputs=[
        Reals("y_train", "n, d", doc="the output in training"),
        Reals("y_eval", "n, d", doc="the output in evaluation"),
    ],
    groups=[
        Group(
            "sample",
            0,
            [
                Case(
                    "sample",
                    n=2,
                    d=3,
                    p=0.2,
                    x=[[4, 8, -2], [1, -4, 6]],
                    u=[[0.9, 0.1, 0.5], [0.05, 0.2, 0.7]],
                )
            ],
        ),
        Group(
            "basic",
            40,
            [Case("small", 6), Case("half", p=0.5), Case("long-decimals", x=long_decimals)],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-example", n=1),
                Case("one-unit", d=1),
                Case("draw-equals-p", 3, u=around_p),
                Case("all-kept", u=(0.85, 1)),
                Case("all-dropped", u=(0, 0.09)),
                LowerBounds(),
                UpperBounds(),
                Corners(12),
            ],
        ),
        Group("large", 20, [Case("medium", n=(12, 25), d=(10, 20)), Largest()]),
    ],
)
