import math
from random import Random

from mljudge.problem import *

BOUND = 1e6
EPSILON = 1e-5
LONGEST = 100


def gaussian(rng: Random, n: int) -> list[float]:
    return [round(rng.gauss(0, 1), 6) for _ in range(n)]


def integers(rng: Random, n: int) -> list[int]:
    return [rng.randint(-50, 50) for _ in range(n)]


def mixed_notation(rng: Random, n: int) -> list[float]:
    """Integers, decimals and exponents on one line."""
    return [
        (rng.randint(-3, 3), round(rng.uniform(-3, 3), 2), float(f"{rng.randint(-9, 9)}e-5"))[i % 3]
        for i in range(n)
    ]


def skewed(rng: Random, n: int) -> list[float]:
    return [round(rng.lognormvariate(0, 1), 3) for _ in range(n)]


def descending(rng: Random, n: int) -> list[float]:
    return sorted(gaussian(rng, n), reverse=True)


def constant(rng: Random, n: int) -> list[float]:
    return [round(rng.uniform(-9, 9), 1)] * n


def repeats(rng: Random, n: int) -> list[float]:
    pool = gaussian(rng, 3)
    return [rng.choice(pool) for _ in range(n)]


def sparse(rng: Random, n: int) -> list[float]:
    return [value if rng.random() < 0.4 else 0.0 for value in gaussian(rng, n)]


def zero_sum(rng: Random, n: int) -> list[float]:
    half = gaussian(rng, n // 2)
    return half + [0.0] * (n % 2) + [-value for value in half]


def outlier(sign: int) -> Case:
    """The output nears its greatest size, which exposes clipping."""

    def x(rng: Random, n: int) -> list[float]:
        values = gaussian(rng, n)
        values[rng.choice([0, n - 1])] = sign * float(rng.randint(500, 900))
        return values

    return Case("outlier-high" if sign > 0 else "outlier-low", 2, n=(95, LONGEST), x=x)


def spread(name: str, count: int, deviation: float, offset: float = 0, n: int = 30) -> Case:
    """Values with about that standard deviation, around an offset."""

    def x(rng: Random, n: int) -> list[float]:
        centre = offset * rng.uniform(0.9, 0.999)
        decimals = 3 - math.floor(math.log10(deviation))
        return [round(centre + rng.gauss(0, deviation), decimals) for _ in range(n)]

    return Case(name, count, n=(max(3, n // 2), n), x=x)


def near_boundary(rng: Random, n: int) -> list[float]:
    """An output lies just outside the checker's slack around a tie, on one side or the other."""
    while True:
        x = [round(rng.uniform(-5, 5), 3) for _ in range(n)]
        mean = math.fsum(x) / n
        root = math.sqrt(math.fsum((value - mean) ** 2 for value in x) / n + EPSILON)
        if sum(0.03 < abs((value - mean) / root * 1e4 % 1 - 0.5) < 0.05 for value in x) >= 2:
            return x


def longest_line(rng: Random, n: int) -> list[float]:
    """Seventeen digits, a sign and an exponent in each value, against fixed-size buffers."""
    return [-rng.uniform(1, 9) * 1e-5 for _ in range(n)]


def every_scale(rng: Random, n: int) -> list[float]:
    return [float(f"{rng.uniform(-9.9, 9.9):.3f}e{rng.randint(-12, 4)}") for _ in range(n)]


def both_bounds(rng: Random, n: int) -> list[float]:
    return [-BOUND, BOUND, *(rng.choice([-BOUND, BOUND]) for _ in range(n - 2))]


def large_integers(rng: Random, n: int) -> list[int]:
    """Their squares overflow 32 bits."""
    return [rng.randint(-int(BOUND), int(BOUND)) for _ in range(n)]


def large_constant(rng: Random, n: int) -> list[float]:
    return [round(rng.uniform(0.9, 1) * BOUND, 1)] * n


def one_step_apart(rng: Random, n: int) -> list[float]:
    """Equal to any test of closeness, though the output is far from zero."""
    values = [-BOUND] * n
    values[rng.randrange(n)] += 0.01
    return values


SHORTCUTS = [
    "torch.nn.functional.layer_norm",
    "torch.nn.functional.group_norm",
    "torch.nn.functional.instance_norm",
    "torch.nn.functional.batch_norm",
    "torch.nn.LayerNorm",
    "torch.nn.GroupNorm",
    "torch.nn.InstanceNorm1d",
    "torch.nn.BatchNorm1d",
    "torch.layer_norm",
    "torch.native_layer_norm",
    "torch.group_norm",
    "torch.batch_norm",
    "sklearn.preprocessing.StandardScaler",
    "sklearn.preprocessing.scale",
    "scipy.stats.zscore",
    "scipy.stats.zmap",
]

PROBLEM = Problem(
    title="Layer normalization",
    topic="Stability",
    order=160,
    difficulty="easy",
    builds_on=["standardize"],
    shortcuts=SHORTCUTS,
    inputs=[
        Size("n", 1, LONGEST, "the length of the vector", written=False, typical=(2, LONGEST)),
        Reals("x", "n", -BOUND, BOUND, "the vector", typical=(-10, 10)),
    ],
    outputs=[Reals("y", "n", doc="the normalized vector")],
    rule=Rounded(decimals=4),
    groups=[
        Group("sample", 0, [Case("sample", n=3, x=[1.0, 2.0, 3.0])]),
        Group(
            "basic",
            30,
            [
                Case("short", 4, n=(3, 6)),
                Case("integers", 3, n=(4, 12), x=integers),
                Case("positive", 2, n=(4, 12), x=(1, 9)),
                Case("negative", 2, n=(4, 12), x=(-9, -1)),
                Case("skewed", 2, n=(8, 40), x=skewed),
                Case("descending", n=(8, 40), x=descending),
                Case("gaussian", 3, n=(13, 63), x=gaussian),
                Case("power-of-two", n=64),
                Case("wide", 3, n=(65, 98), x=(-1000, 1000)),
                Case("almost-full", n=LONGEST - 1),
                Case("full", 2, n=LONGEST),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Case("one-value", 2, n=1),
                Case("one-zero", n=1, x=[0]),
                Case("two-values", 2, n=2),
                Case("two-close", 2, n=2, x=(-0.005, 0.005)),
                Case("at-epsilon", n=3, x=[0.001, 0.002, 0.003]),
                Case("rounds-to-zero", n=3, x=[0.1, 0.2, 0.3]),
                Case("exact-tie", n=5, x=[0.065, 0.065, 0, 0, 0]),
                Case("zeros", n=(3, 9), x=0.0),
                Case("constant", 2, n=(3, 9), x=constant),
                Case("zero-sum", n=7, x=zero_sum),
                Case("mixed-notation", 2, n=(6, 12), x=mixed_notation),
                Case("repeats", 2, n=(8, 30), x=repeats),
                Case("sparse", 2, n=(8, 30), x=sparse),
                Case("underflow", n=4, x=[1e-300, -1e-200, 0.0, 5e-100]),
                spread("variance-1e-14", 1, 1e-7),
                spread("variance-1e-13", 1, 3e-7),
                Case("one-just-off", n=LONGEST, x=[1e-6] + [0.0] * (LONGEST - 1)),
                spread("variance-1e-12", 1, 1e-6),
                spread("variance-1e-10", 1, 1e-5),
                spread("variance-1e-8", 2, 1e-4),
                spread("variance-1e-6", 2, 1e-3),
                spread("variance-1e-5", 2, 3e-3, n=LONGEST),
                spread("variance-1e-4", 2, 1e-2),
                spread("variance-1e-3", 1, 3e-2),
                spread("variance-1e-2", 1, 1e-1),
                Case("near-boundary", 3, n=(5, 12), x=near_boundary),
                outlier(+1),
                outlier(-1),
                Case("every-scale", 2, n=(30, 60), x=every_scale),
                Case("large-integers", 2, n=(20, 60), x=large_integers),
                Case("both-bounds", 2, n=(2, LONGEST), x=both_bounds),
                Case("longest-line", 2, n=LONGEST, x=longest_line),
                Corners(12),
            ],
        ),
        Group(
            "precision",
            30,
            [
                Case("at-the-bound", n=3, x=[1000000, 999999.999, 999999.998]),
                Case("large-constant", 2, n=(7, LONGEST), x=large_constant),
                Case("one-step-apart", 2, n=(3, 20), x=one_step_apart),
                spread("offset-1e2", 1, 1e-2, 1e2),
                spread("offset-1e3", 1, 1e-2, -1e3),
                spread("offset-1e4", 2, 3e-3, 1e4),
                spread("offset-1e5", 2, 1e-2, -1e5),
                spread("offset-1e6-loose", 2, 1, 1e6),
                spread("offset-1e6", 3, 3e-3, 1e6, n=LONGEST),
                spread("offset-1e6-negative", 2, 1e-3, -1e6, n=LONGEST),
                Corners(8),
            ],
        ),
    ],
)
