from mljudge.problem import *

PROBLEM = Problem(
    title="Cosine schedule with warm-up",
    topic="Optimizers",
    order=104,
    difficulty="easy",
    builds_on=["lr-decay"],
    shortcuts=[
        "torch.optim.lr_scheduler.CosineAnnealingLR",
        "torch.optim.lr_scheduler.CosineAnnealingWarmRestarts",
        "torch.optim.lr_scheduler.OneCycleLR",
    ],
    inputs=[
        Size("steps", 1, 300, "the number of rates to print", typical=(18, 30)),
        Int("warmup", 0, 200, "the step at which the warm-up ends", typical=(2, 6)),
        Int("total", "warmup + 1", 1000, "the step at which the decay ends", typical=(9, 20)),
        Real("max_lr", 1e-6, 1, "the peak learning rate", typical=(0.01, 1)),
        Real("min_lr", 0, "max_lr", "the final learning rate", typical=(0, "max_lr / 4")),
    ],
    outputs=[Reals("rates", "steps", doc="the learning rate at each step")],
    # Real learning rates are not far above the usual absolute error.
    rule=Tolerance(1e-12, 1e-6),
    groups=[
        Group("sample", 0, [Case("sample", steps=8, warmup=2, total=6, max_lr=1, min_lr=0.2)]),
        Group("basic", 40, [Case("short", 6), Case("usual-rates", 2, max_lr=3e-4, min_lr=3e-5)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("no-warm-up", 2, warmup=0),
                Case("one-warm-up-step", warmup=1),
                Case("one-decay-step", warmup=5, total=6),
                Case("stops-in-warm-up", steps=5, warmup=9, total=20),
                Case("stops-in-decay", steps=12, total=40),
                Case("long-after-the-end", 2, steps=40, total=(8, 11)),
                Case("no-floor", min_lr=0.0),
                Case("floor-at-peak", max_lr=0.1, min_lr=0.1),
                LowerBounds(),
                UpperBounds(),
                Corners(12),
            ],
        ),
        Group("large", 20, [Largest(2, warmup=(20, 100), total=(200, 290))]),
    ],
)
