import math
from random import Random

from mljudge.problem import *


def rounds_clearly(w: list[list[float]]) -> bool:
    """Whether no code hangs on a rounding error. Dividing by a power of 2 makes none."""
    for row in w:
        scale = max(map(abs, row)) / 127 or 1
        if math.frexp(scale)[0] != 0.5 and any(abs(v / scale % 1 - 0.5) < 1e-6 for v in row):
            return False
    return True


def mixed_scales(rng: Random, channels: int, d: int) -> list[float]:
    """Each channel is a thousandth the size of the one before."""
    return [float(f"{rng.uniform(-9, 9):.2f}e{-3 * i}") for i in range(channels) for _ in range(d)]


def zero_channels(rng: Random, channels: int, d: int) -> list[float]:
    return [rng.randint(-999, 999) / 100 * (i % 2) for i in range(channels) for _ in range(d)]


def balanced(rng: Random, channels: int) -> list[list[float]]:
    """Channels that sum to exactly 0, in any order of adding, and are not 0."""
    halves = [[rng.randrange(1, 64, 2) / 16 for _ in range(3)] for _ in range(channels)]
    return [rng.sample([*half, *(-v for v in half)], 6) for half in halves]


def outliers(rng: Random, channels: int, d: int) -> list[list[float]]:
    rows = [[rng.randint(-999, 999) / 1000 for _ in range(d)] for _ in range(channels)]
    rng.choice(rows)[rng.randrange(d)] = rng.choice([-1, 1]) * rng.randint(60, 127)
    return rows


def ties(name: str, steps: list[float]) -> Case:
    """Channels with exact scales, whose weights are that many steps from 0."""
    rows = [[scale * step for step in [127, *steps]] for scale in (1, -0.5, 2**-7)]
    return Case(name, channels=3, d=len(steps) + 1, w=rows)


CLEAR = (
    "a weight divided by its scale is at least 0.000001 from any tie in rounding, "
    "unless that scale is a power of 2 and so the division is exact"
)
SAMPLE = Case("sample", channels=3, d=4, w=[[127, 2.5, -3.5, 10.25], [-2.54, 1, 0.013, 0], [0] * 4])

PROBLEM = Problem(
    title="Int8 quantization",
    topic="LLM",
    order=660,
    difficulty="easy",
    shortcuts=["torch.quantize_per_channel", "torch.fake_quantize_per_channel_affine"],
    inputs=[
        Size("channels", 1, 16, "the number of output channels", typical=(2, 6)),
        Size("d", 1, 32, "the number of weights in a channel", typical=(3, 9)),
        Reals(
            "w",
            "channels, d",
            -127,
            127,
            "the weights",
            typical=(-2, 2),
            require=(rounds_clearly, CLEAR),
        ),
    ],
    outputs=[
        Reals("scales", "channels", doc="the scale of each channel"),
        Ints("codes", "channels, d", doc="the code of each weight"),
        Reals("errors", "channels", doc="the root mean square error of each channel"),
    ],
    # Scales and errors are hundreds of times smaller than the weights.
    rule=Tolerance(1e-10, 1e-6),
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 6), Case("square", channels=4, d=4)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-weight-each", d=1),
                Case("all-negative", w=(-3, -0.1)),
                Case("all-positive", w=(0.1, 3)),
                Case("all-zero", w=0.0),
                Case("zero-channels", 2, w=zero_channels),
                Case("balanced", d=6, w=balanced),
                Case("mixed-scales", 2, channels=7, w=mixed_scales),
                Case("outlier", 2, w=outliers),
                ties("small-ties", [0.5, 1.5, 2.5, -0.5, -3.5]),
                ties("large-ties", [63.5, 64.5, -125.5, 126.5]),
                ties("near-ties", [0.5 + 2**-30, 1.5 - 2**-30, 100.5 + 2**-20]),
                LowerBounds(),
                UpperBounds(),
                Corners(12),
            ],
        ),
        Group("large", 20, [Largest()]),
    ],
)
