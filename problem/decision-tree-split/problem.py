from collections import Counter
from itertools import pairwise
from random import Random

from mljudge.problem import *

Rows = list[list[float]]
UNEVEN = [0] * 13 + [1] * 10 + [2] * 7


def can_be_split(x: Rows) -> bool:
    gaps = [b - a for column in zip(*x) for a, b in pairwise(sorted(set(column)))]
    return min(gaps, default=0) >= 1e-9


def few_values(rng: Random, n: int, d: int) -> list[int]:
    return [rng.randint(-1, 2) for _ in range(n * d)]


def mirrored(rng: Random, n: int) -> Rows:
    """The last two features allow the same splits, and the first allows none."""
    return [[4, v, -v] for v in rng.sample(range(-50, 50), n)]


def nearly_tied(rng: Random) -> Rows:
    """Two features that each split UNEVEN in one way. The second is better, by very little."""
    by_purity = {}
    for _ in range(300):
        column = rng.sample([0, 1] * 20, len(UNEVEN))
        counts = Counter(zip(column, UNEVEN))
        purity = sum(count**2 / column.count(side) for (side, _), count in counts.items())
        by_purity[round(purity, 9)] = column
    worse, better = min(pairwise(sorted(by_purity)), key=lambda pair: pair[1] - pair[0])
    return [list(row) for row in zip(by_purity[worse], by_purity[better])]


def by_last_feature(x: Rows) -> list[int]:
    return [int(row[-1] > 0) for row in x]


def one_outlier(x: Rows) -> list[int]:
    return [4 * (row == max(x)) for row in x]


SPLITTABLE = (
    "some feature has two different values, and different values of a feature are at least "
    "$10^{-9}$ apart"
)
SAMPLE = Case("sample", n=5, d=1, x=[[4], [1], [2], [2], [6]], y=[1, 0, 0, 1, 1])

PROBLEM = Problem(
    title="Decision tree split",
    topic="Classical",
    order=470,
    difficulty="medium",
    shortcuts=["sklearn.tree.DecisionTreeClassifier"],
    inputs=[
        Size("n", 2, 30, "the number of examples", typical=(7, 12)),
        Size("d", 1, 4, "the number of features", typical=(2, 3)),
        Reals(
            "x",
            "n, d",
            -1000,
            1000,
            "the examples",
            typical=(-5, 5),
            require=(can_be_split, SPLITTABLE),
        ),
        Ints("y", "n", 0, 4, "their classes", typical=(0, 2)),
    ],
    outputs=[
        Int("feature", doc="the column to split by"),
        Real("threshold", doc="the value to split at"),
        Real("impurity", doc="the weighted impurity of that split"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 6), Case("separable", y=by_last_feature)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-class", 2, y=3),
                Case("one-outlier", y=one_outlier),
                Case("repeated-values", 4, x=few_values),
                Case("mirrored", 3, d=3, x=mirrored),
                Case("no-gain", n=4, d=2, x=[[0, 0], [0, 1], [1, 0], [1, 1]], y=[0, 1, 1, 0]),
                Case("nearly-tied", 2, n=len(UNEVEN), d=2, x=nearly_tied, y=UNEVEN),
                Case("tiny-gaps", x=(-1e-5, 1e-5)),
                Case("large-and-close", x=(999.999, 1000)),
                LowerBounds(),
                UpperBounds(),
                Corners(12, n=(2, 10), d=(1, 2)),
            ],
        ),
        Group("large", 20, [Largest(2, y=(0, 4))]),
    ],
)
