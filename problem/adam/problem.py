from random import Random

from mljudge.problem import (
    Case,
    Group,
    Largest,
    LowerBounds,
    Problem,
    Real,
    Reals,
    Size,
    Smallest,
    UpperBounds,
)


def sparse(rng: Random, steps: int, d: int) -> list[float]:
    return [rng.choice([0, 0, rng.randint(-300, 300) / 100]) for _ in range(steps * d)]


def mixed_scales(rng: Random, steps: int, d: int) -> list[float]:
    """Each weight's gradients are a hundredth the size of the one before."""
    return [float(f"{rng.uniform(-9, 9):.2f}e{-2 * j}") for _ in range(steps) for j in range(d)]


PROBLEM = Problem(
    title="Adam",
    topic="Optimizers",
    order=100,
    inputs=[
        Size("steps", 1, 100, "the number of steps"),
        Size("d", 1, 20, "the number of weights"),
        Real("lr", 0.0001, 1, "the learning rate", typical=(0.01, 0.5)),
        Real("beta1", 0, 0.99, "the decay of m", typical=(0.5, 0.95)),
        Real("beta2", 0, 0.9999, "the decay of v", typical=(0.9, 0.999)),
        Real("eps", 1e-10, 0.1, "the constant added to the denominator", typical=(1e-8, 0.01)),
        Reals("w", "d", -100, 100, "the initial weights", typical=(-2, 2)),
        Reals("g", "steps, d", -100, 100, "the gradient at each step", typical=(-3, 3)),
    ],
    outputs=[Reals("path", "steps, d", doc="the weights after each step")],
    groups=[
        Group(
            "sample",
            0,
            [
                Case(
                    "sample",
                    steps=2,
                    d=3,
                    lr=0.1,
                    beta1=0.5,
                    beta2=0.75,
                    eps=1e-10,
                    w=[1, 1, 1],
                    g=[[2, 4, 0], [2, -4, 1]],
                )
            ],
        ),
        Group(
            "basic",
            40,
            [
                Case("short", 5),
                Case("usual-settings", 2, lr=0.001, beta1=0.9, beta2=0.999, eps=1e-8),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-step", steps=1),
                Case("one-weight", d=1),
                Case("zero-gradient", g=0.0),
                Case("constant-gradient", g=1.5),
                Case("sparse", 2, g=sparse),
                Case("mixed-scales", 2, d=6, eps=1e-8, g=mixed_scales),
                Case("tiny-gradients", eps=1e-8, g=(-1e-7, 1e-7)),
                LowerBounds(),
                UpperBounds(),
            ],
        ),
        Group("large", 20, [Case("long", steps=(60, 99)), Largest()]),
    ],
)
