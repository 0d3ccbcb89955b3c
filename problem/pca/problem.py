import math
from itertools import combinations
from random import Random

from mljudge.problem import *


def eigenvalues(matrix: list[list[float]]) -> list[float]:
    """Of a symmetric matrix, greatest first, by Jacobi's rotations."""
    for _ in range(7):
        for p, q in combinations(range(len(matrix)), 2):
            angle = math.atan2(2 * matrix[p][q], matrix[p][p] - matrix[q][q]) / 2
            cos, sin = math.cos(angle), math.sin(angle)
            for _ in range(2):
                for row in matrix:
                    row[p], row[q] = cos * row[p] + sin * row[q], cos * row[q] - sin * row[p]
                matrix = [list(column) for column in zip(*matrix)]
    return sorted((row[at] for at, row in enumerate(matrix)), reverse=True)


def has_clear_components(n: int, k: int, x: list[list[float]]) -> bool:
    columns = [[v - sum(column) / n for v in column] for column in zip(*x)]
    spreads = eigenvalues(
        [[sum(map(math.prod, zip(a, b))) / (n - 1) for b in columns] for a in columns]
    )
    gaps = [spreads[at] - after for at, after in enumerate(spreads[1 : k + 1])]
    return spreads[0] >= 1e-12 and all(gap >= spreads[0] / 1000 for gap in gaps)


def on_a_line(rng: Random, n: int, d: int) -> list[float]:
    direction = [rng.randint(-5, 5) for _ in range(d)]
    return [3.0 + t * v for t in rng.sample(range(-50, 50), n) for v in direction]


def along_the_axes(rng: Random, d: int) -> list[float]:
    """Uncorrelated features, so that each component is a column's own direction."""
    sizes = rng.sample(range(1, 10), d)
    return [float(s * sizes[i] * (i == j)) for i in range(d) for s in (1, -1) for j in range(d)]


def constant_feature(rng: Random, n: int, d: int) -> list[float]:
    return [rng.randint(-300, 300) / 100 if j else 7.5 for _ in range(n) for j in range(d)]


CLEAR = (
    "the greatest variance is at least $10^{-12}$, and each of the first `k` exceeds the next by "
    "at least a thousandth of it"
)

PROBLEM = Problem(
    title="Principal component analysis",
    topic="Classical",
    order=450,
    difficulty="medium",
    builds_on=["standardize"],
    shortcuts=["sklearn.decomposition.PCA", "torch.pca_lowrank"],
    inputs=[
        Size("n", 2, 60, "the number of examples", typical=(8, 16)),
        Size("d", 1, 6, "the number of features", typical=(3, 5)),
        Size("k", 1, "min(d, n - 1)", "the number of components"),
        Reals(
            "x",
            "n, d",
            -1000,
            1000,
            "the examples",
            typical=(-3, 6),
            require=(has_clear_components, CLEAR),
        ),
    ],
    outputs=[
        Reals("components", "k, d", doc="the directions, one in each row", up_to="sign"),
        Reals("variances", "k", doc="the variance along each"),
    ],
    groups=[
        Group("sample", 0, [Case("sample", n=4, d=2, k=2, x=[[7, 9], [-5, -7], [5, -2], [-3, 4]])]),
        Group("basic", 40, [Case("random", 6), Case("square", 2, n=9, d=4, k=4)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("two-examples", n=2),
                Case("wide", n=3, d=6, k=2),
                Case("on-a-line", k=1, x=on_a_line),
                Case("along-the-axes", n=8, d=4, k=3, x=along_the_axes),
                Case("constant-feature", d=3, k=3, x=constant_feature),
                Case("tiny", 2, x=(-1e-5, 1e-5)),
                Case("large-and-close", 3, x=(999.999, 1000)),
                LowerBounds(k=1),
                UpperBounds(k=1),
                Corners(12),
            ],
        ),
        Group("large", 20, [Largest(2)]),
    ],
)
