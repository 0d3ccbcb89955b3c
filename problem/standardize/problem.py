from random import Random

from mljudge.problem import *


def one_constant(rng: Random, n: int, d: int) -> list[list[float]]:
    """Most decimals are not exact in binary, so the computed deviation is often not exactly 0."""
    column, value = rng.randrange(d), rng.randint(1, 999) / 10
    return [
        [value if j == column else rng.randint(-500, 500) / 100 for j in range(d)] for _ in range(n)
    ]


def own_scales(rng: Random, n: int, d: int) -> list[float]:
    return [float(f"{rng.uniform(1, 9):.2f}e{j % 6 - 2}") for _ in range(n) for j in range(d)]


CLOSE = (9999.99, 9999.992)

SHORTCUTS = [
    "sklearn.preprocessing.StandardScaler",
    "sklearn.preprocessing.scale",
    "scipy.stats.zscore",
    "scipy.stats.zmap",
]

PROBLEM = Problem(
    title="Standardizing data",
    topic="Stability",
    order=150,
    difficulty="easy",
    shortcuts=SHORTCUTS,
    inputs=[
        Size("n", 1, 80, "the number of training examples"),
        Size("m", 1, 30, "the number of validation examples"),
        Size("k", 1, 20, "the number of test examples"),
        Size("d", 1, 12, "the number of features"),
        Reals("x_train", "n, d", -1e4, 1e4, "the training set", typical=(-5, 10)),
        Reals("x_valid", "m, d", -1e4, 1e4, "the validation set", typical=(-5, 10)),
        Reals("x_test", "k, d", -1e4, 1e4, "the test set", typical=(-5, 10)),
    ],
    outputs=[
        Reals("z_train", "n, d", doc="the standardized training set"),
        Reals("z_valid", "m, d", doc="the standardized validation set"),
        Reals("z_test", "k, d", doc="the standardized test set"),
    ],
    groups=[
        Group(
            "sample",
            0,
            [
                Case(
                    "sample",
                    n=2,
                    m=1,
                    k=1,
                    d=3,
                    x_train=[[1, 10, 7], [3, 20, 7]],
                    x_valid=[4, 15, 9],
                    x_test=[0, 30, 6],
                )
            ],
        ),
        Group(
            "basic",
            40,
            [
                Case("small", 5),
                Case("own-scales", d=6, x_train=own_scales),
                Case("shifted-test", x_test=(50, 60)),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-example", n=1),
                Case("constant-feature", 4, n=(6, 15), x_train=one_constant),
                Case("below-threshold", x_train=(0, 1e-4)),
                Case("around-threshold", 2, d=12, x_train=(0, 4e-4)),
                Case(
                    "at-threshold", n=2, m=1, k=1, d=1, x_train=[-1e-4, 1e-4], x_valid=1, x_test=2
                ),
                Case("large-and-close", 2, x_train=CLOSE, x_valid=CLOSE, x_test=CLOSE),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Case("medium", n=(30, 50)), Largest()]),
    ],
)
