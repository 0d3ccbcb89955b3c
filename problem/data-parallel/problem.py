from random import Random

from library_calls import AUTOGRAD
from mljudge.problem import *


def one_big_shard(rng: Random, n: int, k: int) -> list[int]:
    return rng.sample([n - k + 1] + [1] * (k - 1), k)


PROBLEM = Problem(
    title="Data-parallel gradients",
    topic="Training",
    order=50,
    difficulty="easy",
    builds_on=["gradient-descent"],
    shortcuts=AUTOGRAD,
    inputs=[
        Size("n", 1, 200, "the number of examples", typical=(7, 16)),
        Size("d", 1, 12, "the number of features"),
        Size("k", 1, "n", "the number of workers", typical=(2, 6)),
        Partition("shards", "k", "n", "the number of examples on each worker"),
        Reals("x", "n, d", -10, 10, "the examples", typical=(-2, 2)),
        Reals("y", "n", -100, 100, "the targets", typical=(-5, 5)),
        Reals("w", "d", -10, 10, "the weights", typical=(-2, 2)),
    ],
    outputs=[
        Reals("partial", "k, d", doc="the gradient of each worker"),
        Reals("grad", "d", doc="the gradient of the whole batch"),
    ],
    groups=[
        Group(
            "sample",
            0,
            [Case("sample", n=3, d=1, k=2, shards=[2, 1], x=[1, 2, 3], y=[0, 1, 0], w=[1])],
        ),
        Group("basic", 40, [Case("even", 2, n=12, k=3, shards=4), Case("uneven", 6)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-worker", 2, k=1),
                Case("one-example-each", k=("n", "n")),
                Case("one-big-shard", 2, shards=one_big_shard),
                Case("one-feature", d=1),
                Case("zero-weights", w=0.0),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Case("long", 2, n=(150, 199), k=(9, 30)), Largest()]),
    ],
)
