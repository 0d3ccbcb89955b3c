from random import Random

from library_calls import AUTOGRAD
from mljudge.problem import *


def far_apart_rows(rng: Random, n: int, c: int) -> list[list[float]]:
    """No single shift suits every row."""
    centres = [rng.randint(2000, 9000) * (-1) ** i for i in range(n)]
    return [[round(centre + rng.uniform(-3, 3), 2) for _ in range(c)] for centre in centres]


SHORTCUTS = [
    "torch.nn.functional.softmax",
    "torch.nn.functional.log_softmax",
    "torch.nn.functional.cross_entropy",
    "torch.nn.Softmax",
    "torch.nn.LogSoftmax",
    "torch.nn.CrossEntropyLoss",
    "torch.softmax",
    "torch.log_softmax",
    "torch.special.softmax",
    "torch.special.log_softmax",
    "torch.Tensor.softmax",
    "torch.Tensor.log_softmax",
    "scipy.special.softmax",
    "scipy.special.log_softmax",
    "sklearn.metrics.log_loss",
    "sklearn.utils.extmath.softmax",
    *AUTOGRAD,
]

PROBLEM = Problem(
    title="Softmax and cross-entropy",
    topic="Training",
    order=20,
    difficulty="easy",
    builds_on=["activations"],
    shortcuts=SHORTCUTS,
    inputs=[
        Size("n", 1, 50, "the number of examples"),
        Size("c", 1, 30, "the number of classes"),
        Reals("z", "n, c", -1e4, 1e4, "the logits", typical=(-4, 4)),
        Ints("labels", "n", 0, "c - 1", "the true class of each example"),
    ],
    outputs=[
        Reals("p", "n, c", doc="the probabilities"),
        Real("loss", doc="the mean loss"),
        Reals("grad", "n, c", doc="the gradient of the loss with respect to z"),
    ],
    groups=[
        Group("sample", 0, [Case("sample", n=2, c=3, z=[[0, 0, 0], [1, 2, 3]], labels=[0, 2])]),
        Group("basic", 40, [Case("small", 5), Case("one-example", n=1), Case("two-classes", c=2)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-class", c=1),
                Case("equal-logits", z=7.0),
                Case("all-high", 2, z=(9990, 9999)),
                Case("all-low", 2, z=(-9999, -9990)),
                Case("far-apart-rows", 2, z=far_apart_rows),
                Case("confident", 2, z=(-40, 40)),
                Case("underflow", 2, z=(-5000, 5000)),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Case("medium", n=(12, 25), c=(9, 15)), Largest()]),
    ],
)
