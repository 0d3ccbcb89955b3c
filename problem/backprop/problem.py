from random import Random

from library_calls import AUTOGRAD
from mljudge.problem import *

# Otherwise rounding would decide on which side of ReLU's corner a unit falls.
CLEAR = (
    "activation or all(abs(sum(terms)) > 1e-9 or not any(terms) for terms in ("
    "[bias] + [p * q for p, q in zip(row, unit)] for row in x for unit, bias in zip(w1, b1)))",
    "with ReLU, each entry of z is more than 1e-9 away from 0, unless its bias and all its "
    "products of a weight and a feature are 0",
)


def first_row_zero(rng: Random, n: int, d: int) -> list[float]:
    """With no bias, that example meets every ReLU exactly at its corner."""
    return [0.0] * d + [rng.randint(-200, 200) / 100 for _ in range((n - 1) * d)]


PROBLEM = Problem(
    title="Backpropagation",
    topic="Training",
    order=30,
    difficulty="medium",
    builds_on=["activations", "softmax-cross-entropy"],
    shortcuts=AUTOGRAD,
    inputs=[
        Size("n", 1, 32, "the number of examples"),
        Size("d", 1, 16, "the number of features"),
        Size("h", 1, 24, "the number of hidden units"),
        Size("c", 2, 10, "the number of classes"),
        Int("activation", 0, 1, "0 for ReLU or 1 for tanh"),
        Reals("x", "n, d", -10, 10, "the examples", typical=(-2, 2)),
        Ints("labels", "n", 0, "c - 1", "the true class of each example"),
        Reals("w1", "h, d", -10, 10, "the first layer's weights", typical=(-0.7, 0.7)),
        Reals("b1", "h", -10, 10, "the first layer's biases", typical=(-0.5, 0.5), require=CLEAR),
        Reals("w2", "c, h", -10, 10, "the second layer's weights", typical=(-1, 1)),
        Reals("b2", "c", -10, 10, "the second layer's biases", typical=(-1, 1)),
    ],
    outputs=[
        Real("loss", doc="the mean loss"),
        Reals("dw1", "h, d", doc="the gradient for w1"),
        Reals("db1", "h", doc="the gradient for b1"),
        Reals("dw2", "c, h", doc="the gradient for w2"),
        Reals("db2", "c", doc="the gradient for b2"),
    ],
    groups=[
        Group(
            "sample",
            0,
            [
                Case(
                    "sample",
                    n=1,
                    d=3,
                    h=2,
                    c=2,
                    activation=0,
                    x=[1, 2, 3],
                    labels=[0],
                    w1=[[1, 0, 0], [0, -1, 0]],
                    b1=[1, 0],
                    w2=[[1, 2], [-1, 3]],
                    b2=[0, 4],
                )
            ],
        ),
        Group("basic", 40, [Case("relu", 4, activation=0), Case("tanh", 4, activation=1)]),
        Group(
            "edge",
            40,
            [
                Smallest(2),
                Case("one-example", n=1),
                Case("square", n=3, d=3, h=3, c=3),
                Case("relu-at-zero", 2, activation=0, x=first_row_zero, b1=0.0),
                Case("dead-units", activation=0, b1=-10.0),
                Case("huge-logits", 2, activation=0, x=(5, 10), w1=(2, 10), w2=(-10, 10)),
                LowerBounds(),
                UpperBounds(),
                Corners(36),
            ],
        ),
        Group(
            "large",
            20,
            [Largest(2, activation=0), Case("wide-tanh", n=20, d=12, h=17, activation=1)],
        ),
    ],
)
