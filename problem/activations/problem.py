from random import Random

from library_calls import AUTOGRAD
from mljudge.problem import *


def with_zeros(rng: Random, n: int) -> list[float]:
    return [0.0, *(rng.choice([0.0, -0.0, rng.randint(-300, 300) / 100]) for _ in range(n - 1))]


SHORTCUTS = [
    "torch.nn.functional.sigmoid",
    "torch.nn.functional.relu",
    "torch.nn.Sigmoid",
    "torch.nn.ReLU",
    "torch.sigmoid",
    "torch.relu",
    "torch.special.expit",
    "torch.Tensor.sigmoid",
    "torch.Tensor.relu",
    "scipy.special.expit",
    *AUTOGRAD,
]

PROBLEM = Problem(
    title="Activation functions",
    topic="Training",
    order=10,
    difficulty="easy",
    shortcuts=SHORTCUTS,
    inputs=[
        Size("n", 1, 500, "the number of values"),
        Reals("x", "n", -1000, 1000, "the values", typical=(-4, 4)),
    ],
    outputs=[
        Reals("y_sigmoid", "n", doc="the sigmoid of each value"),
        Reals("d_sigmoid", "n", doc="the derivative of the sigmoid"),
        Reals("y_tanh", "n", doc="the tanh of each value"),
        Reals("d_tanh", "n", doc="the derivative of tanh"),
        Reals("y_relu", "n", doc="the ReLU of each value"),
        Reals("d_relu", "n", doc="the derivative of ReLU"),
    ],
    groups=[
        Group("sample", 0, [Case("sample", n=3, x=[-1, 0, 2])]),
        Group(
            "basic",
            40,
            [Case("short", 5), Case("positive", x=(0.1, 6)), Case("negative", x=(-6, -0.1))],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(2),
                Case("zeros", 3, x=with_zeros),
                Case("near-zero", 2, n=12, x=(-1e-9, 1e-9)),
                Case("saturating", 2, n=(20, 40), x=(-20, 20)),
                Case("very-negative", 2, x=(-1000, -750)),
                Case("very-positive", 2, x=(750, 1000)),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Case("wide", n=(100, 200), x=(-1000, 1000)), Largest()]),
    ],
)
