from mljudge.problem import *

PROBLEM = Problem(
    title="L1 and L2 regularization",
    topic="Regularization",
    order=110,
    difficulty="easy",
    builds_on=["gradient-descent"],
    shortcuts=["torch.nn.functional.softshrink", "torch.nn.Softshrink", "torch.optim.SGD"],
    inputs=[
        Size("n", 1, 1000, "the number of weights", typical=(4, 12)),
        Real("lr", 0.001, 1, "the learning rate", typical=(0.1, 0.6)),
        Real("strength", 0, 10, "the penalty's coefficient", typical=(0.2, 1.5)),
        Reals("w", "n", -100, 100, "the weights", typical=(-1.5, 1.5)),
        Reals("g", "n", -100, 100, "the gradient of the loss without a penalty", typical=(-2, 2)),
    ],
    outputs=[
        Real("l1", doc="the L1 penalty"),
        Real("l2", doc="the L2 penalty"),
        Reals("w_l1", "n", doc="the weights after a step under L1"),
        Reals("w_l2", "n", doc="the weights after a step under L2"),
    ],
    groups=[
        Group(
            "sample", 0, [Case("sample", n=3, lr=0.1, strength=2, w=[1, -0.1, -2], g=[1, -2, 0])]
        ),
        Group("basic", 40, [Case("short", 6), Case("far-from-zero", 2, w=(5, 9))]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("no-penalty", strength=0),
                Case("no-gradient", g=0.0),
                Case("from-zero", 2, w=0.0),
                Case("all-vanish", w=(-0.01, 0.01), g=(-0.1, 0.1)),
                Case("crosses-zero", w=(0.1, 0.5), g=(6, 9)),
                Case("at-the-threshold", n=3, lr=0.5, strength=1, w=[0.5, -0.5, 1], g=[0, 0, 1]),
                LowerBounds(),
                UpperBounds(),
                Corners(24),
            ],
        ),
        Group("large", 20, [Case("long", n=(200, 400)), Largest()]),
    ],
)
