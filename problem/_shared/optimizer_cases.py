"""The inputs and tests that the optimizers share."""

from random import Random

from mljudge.problem import *
from mljudge.values.fields import Field

EPSILON = Real("eps", 1e-10, 0.1, "the constant added to the denominator", typical=(1e-8, 0.01))
PATH = Reals("path", "steps, d", doc="the weights after each step")


def optimizer_inputs(*settings: Real) -> list[Field]:
    """The inputs of an optimizer, given its settings beyond the learning rate."""
    return [
        Size("steps", 1, 100, "the number of steps"),
        Size("d", 1, 20, "the number of weights"),
        Real("lr", 0.0001, 1, "the learning rate", typical=(0.01, 0.5)),
        *settings,
        Reals("w", "d", -100, 100, "the initial weights", typical=(-2, 2)),
        Reals("g", "steps, d", -100, 100, "the gradient at each step", typical=(-3, 3)),
    ]


def sparse(rng: Random, steps: int, d: int) -> list[float]:
    return [rng.choice([0, 0, rng.randint(-300, 300) / 100]) for _ in range(steps * d)]


def mixed_scales(rng: Random, steps: int, d: int) -> list[float]:
    """Each weight's gradients are a hundredth the size of the one before."""
    return [float(f"{rng.uniform(-9, 9):.2f}e{-2 * j}") for _ in range(steps) for j in range(d)]


NEAR_EPSILON = [
    Case("mixed-scales", 2, d=6, eps=1e-8, g=mixed_scales),
    Case("tiny-gradients", eps=1e-8, g=(-1e-7, 1e-7)),
]


def optimizer_groups(sample: Case, usual: dict[str, float], edges: list[Case]) -> list[Group]:
    """The tests of an optimizer, given its usual settings and the edges of its own."""
    shared = [
        Smallest(),
        Case("one-step", steps=1),
        Case("one-weight", d=1),
        Case("zero-gradient", g=0.0),
        Case("constant-gradient", g=1.5),
        Case("sparse", 2, g=sparse),
    ]
    return [
        Group("sample", 0, [sample]),
        Group("basic", 40, [Case("short", 5), Case("usual-settings", 2, **usual)]),
        Group("edge", 40, [*shared, *edges, LowerBounds(), UpperBounds(), Corners(20)]),
        Group("large", 20, [Case("long", steps=(60, 99)), Largest()]),
    ]
