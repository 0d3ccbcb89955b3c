from mljudge.problem import *

CLOSE = (9999.99, 9999.999)

SHORTCUTS = [
    "torch.nn.functional.batch_norm",
    "torch.nn.functional.layer_norm",
    "torch.nn.functional.instance_norm",
    "torch.nn.BatchNorm1d",
    "torch.nn.BatchNorm2d",
    "torch.nn.LazyBatchNorm1d",
    "torch.nn.SyncBatchNorm",
    "torch.batch_norm",
    "torch.native_batch_norm",
]

PROBLEM = Problem(
    title="Batch normalization",
    topic="Stability",
    order=170,
    difficulty="medium",
    builds_on=["layernorm"],
    shortcuts=SHORTCUTS,
    inputs=[
        Size("n", 2, 64, "the size of the training batch"),
        Size("m", 1, 20, "the size of the evaluation batch"),
        Size("d", 1, 16, "the number of features"),
        Real("momentum", 0, 1, "the weight of the new statistics", typical=(0.05, 0.4)),
        Reals("x", "n, d", -1e4, 1e4, "the training batch", typical=(-4, 6)),
        Reals("gain", "d", -10, 10, "the gain of each feature", typical=(-2, 2)),
        Reals("bias", "d", -10, 10, "the bias of each feature", typical=(-2, 2)),
        Reals("run_mean", "d", -1e4, 1e4, "the running mean before this batch", typical=(-2, 2)),
        Reals("run_var", "d", 0, 1e4, "the running variance before this batch", typical=(0.2, 4)),
        Reals("x_eval", "m, d", -1e4, 1e4, "the evaluation batch", typical=(-4, 6)),
    ],
    outputs=[
        Reals("y", "n, d", doc="the output in training"),
        Reals("new_mean", "d", doc="the updated running mean"),
        Reals("new_var", "d", doc="the updated running variance"),
        Reals("y_eval", "m, d", doc="the output in evaluation"),
    ],
    groups=[
        Group(
            "sample",
            0,
            [
                Case(
                    "sample",
                    n=2,
                    m=1,
                    d=3,
                    momentum=0.25,
                    x=[[2, 0, 8], [6, 2, 8]],
                    gain=[2, 1, 1],
                    bias=[1, 0, 3],
                    run_mean=[0, 1, 4],
                    run_var=[1, 2, 4],
                    x_eval=[4, 1, 2],
                )
            ],
        ),
        Group(
            "basic",
            40,
            [
                Case("small", 6),
                Case("fresh-layer", 2, momentum=0.1, gain=1.0, bias=0.0, run_mean=0.0, run_var=1.0),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("two-examples", n=2),
                Case("one-to-evaluate", m=1),
                Case("square", n=4, m=4, d=4),
                Case("constant", x=3.7),
                Case(
                    "tiny-variance",
                    2,
                    x=(-0.005, 0.005),
                    run_mean=0.0,
                    run_var=(0, 2e-5),
                    x_eval=(-0.005, 0.005),
                ),
                Case("large-and-close", 2, x=CLOSE),
                LowerBounds(),
                UpperBounds(),
                Corners(24),
            ],
        ),
        Group("large", 20, [Case("medium", n=(20, 40), d=(9, 13)), Largest()]),
    ],
)
