from random import Random

from library_calls import ATTENTION
from mljudge.problem import *

SAMPLE = Case("sample", n=3, d=1, dv=1, q=[1, 1, 1], k=[0, 1, 2], v=[6, 3, 9])


def tenths(rng: Random, n: int, d: int) -> list[float]:
    return rng.choices([tenth / 10 for tenth in range(-30, 31)], k=n * d)


def digits(rng: Random, n: int, dv: int) -> list[int]:
    return rng.choices(range(-9, 10), k=n * dv)


def growing(rng: Random, n: int, d: int) -> list[float]:
    """Later keys are longer, so a row's maximum keeps rising whatever the block size."""
    return [round(rng.uniform(-5, 5) * i / n, 1) for i in range(1, n + 1) for _ in range(d)]


def far_scores(name: str, sign: int) -> Case:
    """Scores near sign * 800, which even single precision holds exactly."""

    def rows(rng: Random, n: int, first: int) -> list[list[float]]:
        return [[first, *(rng.randint(-8, 8) / 4 for _ in range(3))] for _ in range(n)]

    return Case(
        name,
        2,
        n=(70, 99),
        d=4,
        dv=1,
        q=lambda rng, n: rows(rng, n, 40),
        k=lambda rng, n: rows(rng, n, 40 * sign),
    )


PROBLEM = Problem(
    title="Flash attention",
    topic="Attention",
    order=330,
    difficulty="hard",
    builds_on=["masked-self-attention"],
    shortcuts=ATTENTION,
    inputs=[
        # At the greatest n, even a float16 matrix of scores takes 275 MiB.
        Size("n", 1, 12000, "the number of tokens", typical=(5, 40)),
        Size("d", 1, 4, "the width of a query or key"),
        Size("dv", 1, 3, "the width of a value"),
        Reals("q", "n, d", -50, 50, "the queries", typical=(-2, 2)),
        Reals("k", "n, d", -50, 50, "the keys", typical=(-2, 2)),
        Reals("v", "n, dv", -10, 10, "the values", typical=(-2, 2)),
    ],
    outputs=[Reals("y", "n, dv", doc="the result for each token")],
    # Loose enough for float32, so that a full matrix of it fails by memory and not by rounding.
    rule=Tolerance(1e-4, 1e-4),
    limits=Limits(cpu_seconds=15),
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 10, [Case("short", 5), Case("rising", 3, n=(130, 300), k=growing)]),
        Group(
            "edge",
            20,
            [
                Smallest(),
                Case("whole-blocks", n=128),
                Case("one-past-a-block", n=257, k=growing),
                Case("narrow-keys", d=1),
                Case("equal-scores", n=(65, 99), q=0.0),
                Case("saturated", 2, n=(65, 99), d=1, q=(30, 50), k=(-50, 50)),
                far_scores("high-scores", +1),
                far_scores("low-scores", -1),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        # A group stops at its first broken limit, so each long test has a group of its own.
        Group("long", 30, [Case("long", n=8419, d=2, dv=1, q=tenths, k=growing, v=digits)]),
        Group("longest", 40, [Largest(q=tenths, k=tenths, v=digits)]),
    ],
)
