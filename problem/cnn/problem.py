from library_calls import CONVOLUTION, POOLING
from mljudge.problem import *

FITS = ("k + p - 1 <= min(h, w) + 2 * pad", "at least one pooling window fits")
FEATURES = "f * ((h + 2 * pad - k + 1) // p) * ((w + 2 * pad - k + 1) // p)"
SAMPLE = Case(
    "sample",
    c=1,
    h=3,
    w=5,
    f=2,
    k=2,
    p=2,
    m=2,
    pad=0,
    conv_bias=[0, -1],
    bias=[0.5, -1],
    x=[[1, 0, 2, 1, 0], [0, 3, 1, 0, 2], [2, 1, 0, 4, 1]],
    kernels=[[[1, 0], [0, 1]], [[0, -1], [1, 0]]],
    weights=[[1, 0, 2, 0], [0, 1, -1, 1]],
)

PROBLEM = Problem(
    title="A small CNN",
    topic="CNN",
    order=240,
    difficulty="medium",
    builds_on=["conv2d", "max-pool", "activations"],
    shortcuts=[*CONVOLUTION, *POOLING],
    inputs=[
        Size("c", 1, 3, "the number of input channels"),
        Size("h", 1, 16, "the image height", typical=(6, 9)),
        Size("w", 1, 20, "the image width", typical=(6, 11)),
        Size("f", 1, 6, "the number of filters", typical=(2, 4)),
        Size("k", 1, 5, "the kernel side", typical=(2, 4)),
        Size("p", 1, 4, "the side of a pooling window", typical=(2, 3)),
        Size("m", 1, 10, "the number of classes", typical=(2, 5)),
        Int("pad", 0, 2, "the convolution's padding", typical=(0, 1), require=FITS),
        Reals("x", "c, h, w", -10, 10, "the image", typical=(-2, 2)),
        Reals("kernels", "f, c, k, k", -5, 5, "the convolution's weights", typical=(-1, 1)),
        Reals("conv_bias", "f", -10, 10, "the bias of each filter", typical=(-2, 1)),
        Reals("weights", f"m, {FEATURES}", -5, 5, "the linear layer's weights", typical=(-1, 1)),
        Reals("bias", "m", -10, 10, "the bias of each class", typical=(-1, 1)),
    ],
    outputs=[Reals("logits", "m", doc="the score of each class")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [
                Case("unpadded", 3, p=2, pad=0),
                Case("padded", 3, pad=(1, 2)),
                Case("square", 2, h=8, w=8, k=3, p=2, pad=1),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(pad=0, conv_bias=(2, 3)),
                Case("one-filter", f=1),
                Case("one-class", m=1),
                Case("no-pooling", h=3, w=4, k=2, p=1),
                Case("one-window", h=5, w=6, k=3, p=3, pad=0),
                Case("leftover-cells", 2, h=9, w=10, k=3, p=3, pad=0),
                Case("kernel-beyond-image", h=2, w=3, k=5, p=2, pad=2),
                Case("mostly-inactive", 2, k=3, conv_bias=(-5, -3)),
                Case("all-inactive", k=2, x=(-0.5, 0.5), conv_bias=-10),
                LowerBounds(),
                UpperBounds(),
                Corners(24),
            ],
        ),
        Group("large", 20, [Largest(pad=0), Largest(p=2, pad=2)]),
    ],
)
