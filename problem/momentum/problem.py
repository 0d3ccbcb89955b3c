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


PROBLEM = Problem(
    title="Momentum",
    topic="Optimizers",
    order=70,
    inputs=[
        Size("steps", 1, 100, "the number of steps"),
        Size("d", 1, 20, "the number of weights"),
        Real("lr", 0.0001, 1, "the learning rate", typical=(0.01, 0.5)),
        Real("mu", 0, 0.999, "the momentum coefficient", typical=(0.5, 0.95)),
        Reals("w", "d", -100, 100, "the initial weights", typical=(-2, 2)),
        Reals("g", "steps, d", -100, 100, "the gradient at each step", typical=(-3, 3)),
    ],
    outputs=[Reals("path", "steps, d", doc="the weights after each step")],
    groups=[
        Group(
            "sample",
            0,
            [Case("sample", steps=3, d=2, lr=0.1, mu=0.5, w=[1, 2], g=[[2, 4], [2, -4], [2, 0]])],
        ),
        Group("basic", 40, [Case("short", 5), Case("usual-settings", 2, lr=0.01, mu=0.9)]),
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
                Case("no-momentum", mu=0),
                Case("steep", g=(-100, 100)),
                LowerBounds(),
                UpperBounds(),
            ],
        ),
        Group("large", 20, [Case("long", steps=(60, 99)), Largest()]),
    ],
)
