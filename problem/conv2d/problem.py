from library_calls import CONVOLUTION
from mljudge.problem import *

FITS = ("kh <= h + 2 * pad and kw <= w + 2 * pad", "the kernel fits inside the padded image")
OUTPUT = "f, (h + 2 * pad - kh) // stride + 1, (w + 2 * pad - kw) // stride + 1"
IMAGE = [[[1, 2, 3], [4, 5, 6]], [[0, 1, 0], [2, 0, -1]]]
FILTER = [[[1, 0], [0, -1]], [[2, 1], [0, 3]]]
SAMPLE = Case(
    "sample", c=2, h=2, w=3, f=1, kh=2, kw=2, stride=1, pad=0, x=IMAGE, kernels=FILTER, bias=0.5
)

PROBLEM = Problem(
    title="Convolution layer",
    topic="CNN",
    order=220,
    difficulty="medium",
    builds_on=["image-filter", "conv-shapes"],
    shortcuts=CONVOLUTION,
    inputs=[
        Size("c", 1, 4, "the number of input channels"),
        Size("h", 1, 20, "the image height", typical=(4, 8)),
        Size("w", 1, 24, "the image width", typical=(4, 9)),
        Size("f", 1, 6, "the number of filters", typical=(2, 4)),
        Size("kh", 1, 5, "the kernel height"),
        Size("kw", 1, 7, "the kernel width", typical=(1, 5)),
        Int("stride", 1, 4, "the step between windows", typical=(1, 2)),
        Int("pad", 0, 3, "the padding on each side", typical=(0, 1), require=FITS),
        Reals("x", "c, h, w", -100, 100, "the image", typical=(-5, 5)),
        Reals("kernels", "f, c, kh, kw", -10, 10, "the weights", typical=(-1, 1)),
        Reals("bias", "f", -10, 10, "the bias of each filter", typical=(-2, 2)),
    ],
    outputs=[Reals("y", OUTPUT, doc="the feature maps")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [
                Case("unpadded", 3, stride=1, pad=0),
                Case("padded", 2, stride=1, pad=(1, 2)),
                Case("strided", 3, stride=(2, 3)),
                Case("square", 2, h=6, w=6, kh=3, kw=3, pad=1),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(stride=1, pad=0),
                Case("one-channel", c=1),
                Case("one-filter", f=1),
                Case("pointwise", kh=1, kw=1, pad=1),
                Case("one-window", h=4, w=5, kh=4, kw=5, pad=0),
                Case("kernel-beyond-image", 2, h=(1, 2), w=(1, 3), kh=(4, 5), kw=(5, 7), pad=3),
                Case("stride-beyond-kernel", 2, kh=(1, 3), kw=(1, 3), stride=4),
                Case("leftover-cells", h=7, w=8, kh=3, kw=3, stride=3, pad=0),
                Case("bias-only", x=0),
                Case("large-values", x=(90, 100), kernels=(-10, 10)),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Largest(stride=3, pad=2), Largest(stride=1, pad=3)]),
    ],
)
