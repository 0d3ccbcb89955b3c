import math
from itertools import pairwise
from random import Random

from mljudge.problem import *

Rows = list[list[float]]


def has_clear_order(k: int, x: Rows, queries: Rows) -> bool:
    for query in queries:
        ranked = sorted((math.dist(query, row), row) for row in x)
        bar = ranked[k - 1][0] * (1 + 1e-9) + 1e-12
        for (near, a), (far, b) in pairwise(pair for pair in ranked if pair[0] <= bar):
            is_exact = far < 1000 and not any(v % 0.125 for v in query + a + b)
            if far <= near * (1 + 1e-9) + 1e-12 and not is_exact:
                return False
    return True


def binary(rng: Random, n: int, d: int) -> list[int]:
    return [rng.randint(0, 1) for _ in range(n * d)]


def binary_queries(rng: Random, m: int, d: int) -> list[int]:
    return binary(rng, m, d)


def from_examples(rng: Random, m: int, x: Rows) -> Rows:
    return rng.choices(x, k=m)


CLEAR = (
    "where two distances that decide the answer are equal but for rounding, they are below 1000 "
    "and the coordinates involved are multiples of 1/8, so that the tie is exact"
)
SAMPLE = Case(
    "sample",
    n=4,
    m=1,
    d=2,
    k=2,
    x=[[3, 4], [0, 1], [5, 0], [6, 8]],
    y=[0, 1, 1, 0],
    queries=[[0, 0]],
)
CIRCLE = [[a, b] for a in range(-8, 9) for b in range(-8, 9) if a * a + b * b in (25, 65)]
FAR = (999_999.99, 1e6)

PROBLEM = Problem(
    title="k nearest neighbours",
    topic="Classical",
    order=440,
    difficulty="easy",
    shortcuts=[
        "sklearn.neighbors.KNeighborsClassifier",
        "sklearn.neighbors.NearestNeighbors",
        "sklearn.neighbors.KDTree",
        "sklearn.neighbors.BallTree",
        "scipy.spatial.KDTree",
    ],
    inputs=[
        Size("n", 1, 40, "the number of examples", typical=(8, 16)),
        Size("m", 1, 8, "the number of queries", typical=(3, 6)),
        Size("d", 1, 5, "the number of features", typical=(2, 4)),
        Size("k", 1, "n", "the number of neighbours", typical=(2, 6)),
        Reals("x", "n, d", -1e6, 1e6, "the examples", typical=(-5, 5)),
        Ints("y", "n", 0, 9, "their labels", typical=(0, 3)),
        Reals(
            "queries",
            "m, d",
            -1e6,
            1e6,
            "the points to classify",
            typical=(-5, 5),
            require=(has_clear_order, CLEAR),
        ),
    ],
    outputs=[
        Ints("neighbours", "m, k", doc="each query's neighbours, the nearest first"),
        Reals("distances", "m, k", doc="the distances to them"),
        Ints("predictions", "m", doc="each query's label"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 5), Case("many-labels", 2, y=(0, 9))]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-neighbour", k=1),
                Case("tied-votes", 2, k=4, y=(7, 8)),
                Case("tied-distances", 3, n=(20, 40), d=4, x=binary, queries=binary_queries),
                Case("circles", n=28, m=1, d=2, k=15, x=CIRCLE, y=[5, 2, 2, 9] * 7, queries=0.0),
                Case("all-equal", n=30, x=1.0, queries=binary_queries),
                Case("seen-before", 2, queries=from_examples),
                Case("far-from-the-origin", 3, x=FAR, queries=FAR),
                Case("tiny", x=(-1e-5, 1e-5), queries=(-1e-5, 1e-5)),
                LowerBounds(),
                UpperBounds(),
                Corners(14, n=(1, 12)),
            ],
        ),
        Group("large", 20, [Largest(), Largest(k=7)]),
    ],
)
