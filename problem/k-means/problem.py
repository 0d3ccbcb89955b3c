import math
from random import Random

from mljudge.problem import *

Rows = list[list[float]]


def has_clear_choices(steps: int, x: Rows, centres: Rows) -> bool:
    for _ in range(steps + 1):
        clusters: list[Rows] = [[] for _ in centres]
        for point in x:
            squares = [math.dist(point, centre) ** 2 for centre in centres]
            bar = min(squares) + 1e-9
            rivals = [at for at, square in enumerate(squares) if square <= bar]
            if rivals[1:] and any(v % 0.125 for r in x + [centres[j] for j in rivals] for v in r):
                return False
            clusters[rivals[0]].append(point)
        centres = [
            [sum(column) / len(cluster) for column in zip(*cluster)] or centre
            for cluster, centre in zip(clusters, centres)
        ]
    return True


def grid(rng: Random, n: int, d: int) -> list[int]:
    return [rng.randint(-2, 2) for _ in range(n * d)]


def grid_centres(rng: Random, k: int, d: int) -> list[int]:
    return grid(rng, k, d)


def from_points(rng: Random, k: int, x: Rows) -> Rows:
    return rng.sample(x, k)


def one_far_away(rng: Random, k: int, d: int, x: Rows) -> Rows:
    centres = from_points(rng, k, x)
    centres[rng.randrange(k)] = [60.0] * d
    return centres


def speck_and_outlier(rng: Random, n: int) -> Rows:
    """The centres in the speck creep on for many steps, by too little for any stopping rule."""
    return [[rng.uniform(0, 1e-3)] for _ in range(n - 1)] + [[60.0]]


def at_the_ends(x: Rows) -> Rows:
    return [*sorted(x)[:3], max(x)]


def almost_settled(x: Rows) -> Rows:
    return [[v + 5e-6 for v in point] for point in x]


CLEAR = (
    "whenever several centres are within $10^{-9}$ of a point's least squared distance, their "
    "coordinates and those of all points are multiples of 1/8, so that the tie is exact"
)
SAMPLE = Case("sample", n=4, d=1, k=3, steps=1, x=[[0], [2], [4], [9]], centres=[[1], [7], [20]])

PROBLEM = Problem(
    title="k-means",
    topic="Classical",
    order=430,
    difficulty="easy",
    shortcuts=["sklearn.cluster.KMeans", "sklearn.cluster.k_means", "scipy.cluster.vq.kmeans2"],
    inputs=[
        Size("n", 1, 40, "the number of points", typical=(10, 18)),
        Size("d", 1, 4, "the number of coordinates", typical=(2, 3)),
        Size("k", 1, 6, "the number of centres", typical=(2, 4)),
        Int("steps", 1, 8, "the number of steps", typical=(1, 3)),
        Reals("x", "n, d", -100, 100, "the points", typical=(-5, 5)),
        Reals(
            "centres",
            "k, d",
            -100,
            100,
            "the first centres",
            typical=(-4, 4),
            require=(has_clear_choices, CLEAR),
        ),
    ],
    outputs=[
        Reals("new_centres", "k, d", doc="the centres after the last step"),
        Ints("labels", "n", doc="the nearest of those to each point"),
        Real("inertia", doc="the sum of the squared distances to them"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 5), Case("from-points", 2, centres=from_points)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-centre", k=1),
                Case("more-centres-than-points", n=3, k=6),
                Case("empty-cluster", 2, centres=one_far_away),
                Case("ties", 4, d=2, k=4, x=grid, centres=grid_centres),
                Case("equal-centres", 2, k=3, steps=3, x=grid, centres=1.0),
                Case("slow-to-settle", 2, n=40, d=1, k=4, steps=8, x=(0, 9), centres=(0, 1)),
                Case(
                    "creeping", 2, n=40, d=1, k=4, steps=8, x=speck_and_outlier, centres=at_the_ends
                ),
                Case("almost-settled", n=3, k=3, x=(-1, 1), centres=almost_settled),
                Case("close-together", x=(99.99, 100), centres=(99.99, 100)),
                LowerBounds(),
                UpperBounds(),
                Corners(16, n=(1, 12), steps=(1, 3)),
            ],
        ),
        Group("large", 20, [Largest(2, steps=8)]),
    ],
)
