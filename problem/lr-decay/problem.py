from mljudge.problem import *

SHORTCUTS = [
    "torch.optim.lr_scheduler.StepLR",
    "torch.optim.lr_scheduler.MultiStepLR",
    "torch.optim.lr_scheduler.ExponentialLR",
    "torch.optim.lr_scheduler.LambdaLR",
    "torch.optim.lr_scheduler.MultiplicativeLR",
]

PROBLEM = Problem(
    title="Learning-rate schedules",
    topic="Optimizers",
    order=60,
    difficulty="easy",
    shortcuts=SHORTCUTS,
    inputs=[
        Size("epochs", 1, 300, "the number of epochs", typical=(6, 20)),
        Int("period", 1, 100, "the number of epochs between drops", typical=(2, 5)),
        Real("lr", 0.0001, 10, "the initial learning rate", typical=(0.05, 1)),
        Real("factor", 0.01, 1, "the decay factor", typical=(0.5, 0.99)),
        Real("k", 0, 10, "the inverse-time decay rate", typical=(0.05, 2)),
    ],
    outputs=[
        Reals("stepped", "epochs", doc="the step schedule"),
        Reals("exponential", "epochs", doc="the exponential schedule"),
        Reals("inverse", "epochs", doc="the inverse-time schedule"),
    ],
    groups=[
        Group("sample", 0, [Case("sample", epochs=5, period=2, lr=0.6, factor=0.5, k=1)]),
        Group("basic", 40, [Case("short", 8)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("every-epoch", period=1),
                Case("never-drops", epochs=7, period=7),
                Case("drops-at-the-end", epochs=8, period=7),
                Case("no-decay", factor=1, k=0),
                Case("tenfold-drops", factor=0.1),
                Case("small-rate", lr=0.001),
                LowerBounds(),
                UpperBounds(),
                Corners(16),
            ],
        ),
        Group(
            "large",
            20,
            [
                Case("underflow", epochs=250, factor=0.01),
                Largest(2, period=(20, 100), factor=(0.97, 0.999)),
            ],
        ),
    ],
)
