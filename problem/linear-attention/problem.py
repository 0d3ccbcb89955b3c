from random import Random

from mljudge.problem import *


def halves(rng: Random, batch: int, heads: int, n: int, d: int) -> list[float]:
    return [rng.randint(-4, 4) / 2 for _ in range(batch * heads * n * d)]


def digits(rng: Random, batch: int, heads: int, n: int, dv: int) -> list[int]:
    return rng.choices(range(-9, 10), k=batch * heads * n * dv)


SAMPLE = Case(
    "sample",
    batch=1,
    heads=1,
    n=2,
    repeats=2,
    d=2,
    dv=1,
    q=[[0, 0], [1, 0]],
    k=[[0, 0], [0, 1]],
    v=[1, 8],
)
SMALL = {"batch": 1, "heads": 2}

PROBLEM = Problem(
    title="Linear attention",
    topic="LLM",
    order=620,
    difficulty="hard",
    builds_on=["masked-self-attention", "rnn"],
    inputs=[
        Size("batch", 1, 3, "the number of sequences", typical=(2, 2)),
        Size("heads", 1, 4, "the number of heads", typical=(2, 3)),
        Size("n", 1, 30, "the number of given tokens", typical=(3, 4)),
        Size("repeats", 1, 1000, "how many times the text holds them", typical=(1, 3)),
        Size("d", 1, 8, "the width of a query or key", typical=(2, 3)),
        Size("dv", 1, 4, "the width of a value", typical=(1, 2)),
        Reals("q", "batch, heads, n, d", -10, 10, "the queries", typical=(-2, 2)),
        Reals("k", "batch, heads, n, d", -10, 10, "the keys", typical=(-2, 2)),
        Reals("v", "batch, heads, n, dv", -10, 10, "the values", typical=(-2, 2)),
    ],
    outputs=[
        Reals("mean", "batch, heads, n, dv", doc="each token's result, averaged over its copies")
    ],
    limits=Limits(cpu_seconds=2, memory_bytes=512 * MIB),
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 20, [Case("once", 3, repeats=1, d=3), Case("repeated", 3)]),
        Group(
            "edge",
            20,
            [
                Smallest(),
                Case("one-token", **SMALL, n=1),
                Case("square", batch=2, heads=2, n=2, repeats=2, d=2, dv=2),
                Case("equal-weights", **SMALL, k=0.0),
                Case("tiny-features", 2, **SMALL, q=(-10, -8), k=(-10, -8)),
                Case("wide", **SMALL, q=(-10, 10), k=(-10, 10)),
                LowerBounds(**SMALL),
                UpperBounds(**SMALL),
                Corners(22, batch=(1, 2), heads=(1, 2), n=(1, 5), repeats=(1, 3)),
            ],
        ),
        # A group stops at its first broken limit, so each long test has a group of its own.
        Group("long", 30, [Largest(n=23, dv=3, q=halves, k=halves, v=digits)]),
        Group("longest", 30, [Largest(q=halves, k=halves, v=digits)]),
    ],
)
