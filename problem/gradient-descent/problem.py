from library_calls import AUTOGRAD
from mljudge.problem import *

PROBLEM = Problem(
    title="Mini-batch gradient descent",
    topic="Training",
    order=40,
    difficulty="easy",
    shortcuts=["torch.optim.SGD", "sklearn.linear_model.SGDRegressor", *AUTOGRAD],
    inputs=[
        Size("n", 1, 100, "the number of examples", typical=(4, 12)),
        Size("d", 1, 8, "the number of features"),
        Size("epochs", 1, 20, "the number of epochs"),
        Int("batch", 1, "n", "the batch size", typical=(2, "n - 1")),
        # With these bounds on lr, d and x, no step can overshoot enough to diverge.
        Real("lr", 0.001, 0.1, "the learning rate", typical=(0.02, 0.1)),
        Reals("x", "n, d", -1, 1, "the examples"),
        Reals("y", "n", -100, 100, "the targets", typical=(-5, 5)),
        Reals("w", "d", -100, 100, "the initial weights", typical=(-2, 2)),
        Real("b", -100, 100, "the initial bias", typical=(-2, 2)),
        Permutations("shuffles", "epochs, n", "the order of the examples in each epoch"),
    ],
    outputs=[
        Int("iterations", doc="the number of updates made"),
        Reals("w_end", "d", doc="the final weights"),
        Real("b_end", doc="the final bias"),
    ],
    groups=[
        Group(
            "sample",
            0,
            [
                Case(
                    "sample",
                    n=3,
                    d=1,
                    epochs=1,
                    batch=2,
                    lr=0.1,
                    x=[1, -1, 0.5],
                    y=[3, 1, 2],
                    w=[0],
                    b=0,
                    shuffles=[2, 0, 1],
                )
            ],
        ),
        Group(
            "basic",
            40,
            [
                Case("full-batch", 2, batch=("n", "n")),
                Case("stochastic", 2, batch=1),
                Case("even-batches", 2, n=12, batch=(2, 4)),
                Case("mini-batch", 3),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-left-over", 2, batch=("n - 1", "n - 1")),
                Case("short-last-batch", 2, n=11, batch=(3, 4)),
                Case("one-epoch", epochs=1),
                Case("one-feature", d=1),
                Case("zero-features", x=0.0),
                LowerBounds(),
                UpperBounds(),
                Corners(24),
            ],
        ),
        Group(
            "large",
            20,
            [Largest(2), Case("many-updates", n=100, d=8, epochs=20, batch=1, lr=0.002)],
        ),
    ],
)
