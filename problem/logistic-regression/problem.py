from library_calls import AUTOGRAD
from mljudge.problem import *

SAMPLE = Case("sample", n=2, d=1, steps=1, lr=0.5, x=[[3], [-1]], y=[1, 1], w=[0], b=0)

PROBLEM = Problem(
    title="Logistic regression",
    topic="Classical",
    order=420,
    difficulty="easy",
    builds_on=["activations", "gradient-descent"],
    shortcuts=[
        *AUTOGRAD,
        "torch.nn.functional.binary_cross_entropy_with_logits",
        "torch.nn.BCEWithLogitsLoss",
    ],
    inputs=[
        Size("n", 1, 30, "the number of examples", typical=(4, 10)),
        Size("d", 1, 6, "the number of features", typical=(2, 5)),
        Size("steps", 1, 5, "the number of steps", typical=(2, 4)),
        Real("lr", 0.001, 1, "the learning rate", typical=(0.05, 0.8)),
        Reals("x", "n, d", -5, 5, "the examples", typical=(-2, 3)),
        Ints("y", "n", 0, 1, "the labels"),
        Reals("w", "d", -100, 100, "the first weights", typical=(-1, 1)),
        Real("b", -100, 100, "the first bias", typical=(-1, 1)),
    ],
    outputs=[
        Reals("losses", "steps", doc="the loss before each step"),
        Reals("new_w", "d", doc="the weights after the last step"),
        Real("new_b", doc="the bias after the last step"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 6), Case("square", n=4, d=4, w=0.0, b=0.0)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-class", y=0),
                Case("zero-features", x=0.0),
                Case("confident", 2, w=(-15, 15)),
                Case("high-logits", 2, d=5, x=(3, 5), w=(80, 100)),
                Case("low-logits", 2, d=5, x=(3, 5), w=(-100, -80)),
                Case("past-the-low-bound", x=5.0, y=0, w=100.0, b=-100.0),
                Case("past-the-high-bound", x=5.0, y=1, w=-100.0, b=100.0),
                Case("balanced", n=2, d=6, steps=4, lr=1, x=5.0, y=[0, 1], w=0.0, b=0.0),
                LowerBounds(),
                UpperBounds(),
                Corners(26, n=(1, 10)),
            ],
        ),
        Group("large", 20, [Largest(2)]),
    ],
)
