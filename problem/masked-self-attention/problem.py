from random import Random

from attention_cases import UNIT
from library_calls import ATTENTION
from mljudge.problem import *

SAMPLE = Case(
    "sample", n=3, d=2, dk=1, dv=1, x=[[1, 0], [0, 1], [1, 1]], wq=[1, 1], wk=[1, 0], wv=[6, 3]
)


def far_scores(name: str, level: float, sign: int, gap: float) -> Case:
    """Every score is near sign * (10 * level)^2 * sqrt(dk); those of a row are multiples of
    gap * sqrt(dk) apart."""

    def x(rng: Random, n: int) -> list[list[float]]:
        return [[level, rank, rng.randint(-99, 99)] for rank in rng.sample(range(n), n)]

    wk = [[10 * sign] * 2, [gap / (10 * level)] * 2, [0, 0]]
    return Case(name, 2, n=(5, 8), d=3, dk=2, x=x, wq=[[10, 10], [0, 0], [0, 0]], wk=wk)


def far_rows() -> Case:
    """Rows of scores lie 1000 or more apart, but each row's are close, hidden ones included."""

    def x(rng: Random, n: int) -> list[list[float]]:
        return [[100, query, rng.randint(-9, 9)] for query in rng.sample(range(-4, 5), n)]

    return Case("far-apart-rows", 3, n=(6, 9), d=3, dk=1, x=x, wq=[0, 1, 0], wk=[10, 0, 0.05])


PROBLEM = Problem(
    title="Masked self-attention",
    topic="Attention",
    order=310,
    difficulty="medium",
    builds_on=["cross-attention"],
    shortcuts=ATTENTION,
    inputs=[
        Size("n", 1, 40, "the number of tokens"),
        Size("d", 1, 16, "the width of a token"),
        Size("dk", 1, 12, "the width of a query or key"),
        Size("dv", 1, 10, "the width of a value"),
        Reals("x", "n, d", -1e4, 1e4, "the tokens, in order", typical=UNIT),
        Reals("wq", "d, dk", -10, 10, "the query projection", typical=UNIT),
        Reals("wk", "d, dk", -10, 10, "the key projection", typical=UNIT),
        Reals("wv", "d, dv", -10, 10, "the value projection", typical=UNIT),
    ],
    outputs=[Reals("y", "n, dv", doc="the result for each token")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 8), Case("square", 2, n=4, d=4, dk=4, dv=4)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-token", n=1),
                Case("two-tokens", n=2),
                Case("narrow-keys", dk=1),
                Case("equal-scores", 2, wq=0.0),
                Case("peaked", 2, x=(-5, 5)),
                far_scores("high-scores", 4, +1, 1),
                far_scores("low-scores", 4, -1, 1),
                far_scores("huge-scores", -1e4, +1, 30),
                far_scores("below-a-finite-mask", 1e4, -1, 30),
                far_rows(),
                LowerBounds(x=UNIT),
                UpperBounds(x=UNIT),
                Corners(24),
            ],
        ),
        Group("large", 20, [Case("long", 2, n=(25, 39)), Largest(2)]),
    ],
)
