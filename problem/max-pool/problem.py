from library_calls import POOLING
from mljudge.problem import *

FITS = (
    "2 * pad <= min(kh, kw) and kh <= h + 2 * pad and kw <= w + 2 * pad",
    "`pad` is at most half of `kh` and of `kw`, and the window fits inside the padded image",
)
OUTPUT = "c, (h + 2 * pad - kh) // stride + 1, (w + 2 * pad - kw) // stride + 1"
IMAGE = [[-1, 2, 0, 4, 9], [5, -3, 1, -2, 8], [-6, 7, -4, 3, 6]]
SAMPLES = [Case("sample", c=1, h=3, w=5, kh=2, kw=2, stride=2, pad=p, x=IMAGE) for p in (0, 1)]

PROBLEM = Problem(
    title="Max pooling",
    topic="CNN",
    order=230,
    difficulty="easy",
    builds_on=["conv-shapes"],
    shortcuts=POOLING,
    inputs=[
        Size("c", 1, 4, "the number of channels"),
        Size("h", 1, 24, "the image height", typical=(4, 9)),
        Size("w", 1, 30, "the image width", typical=(4, 10)),
        Size("kh", 1, 6, "the window height", typical=(2, 4)),
        Size("kw", 1, 7, "the window width", typical=(2, 5)),
        Int("stride", 1, 5, "the step between windows", typical=(1, 3)),
        Int("pad", 0, 3, "the padding on each side", typical=(0, 1), require=FITS),
        Reals("x", "c, h, w", -1e12, 1e12, "the image", typical=(-9, 9)),
    ],
    outputs=[Reals("y", OUTPUT, doc="the pooled image")],
    groups=[
        Group("sample", 0, SAMPLES),
        Group(
            "basic",
            40,
            [
                Case("halving", 2, h=4, w=6, kh=2, kw=2, stride=2, pad=0),
                Case("overlapping", 2, stride=1, pad=0),
                Case("strided", 3, stride=(2, 3), pad=0),
                Case("padded", 3, pad=(1, 2)),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(stride=1, pad=0),
                Case("negative", 2, pad=0, x=(-9, -1)),
                Case("negative-padded", 2, pad=1, x=(-9, -1)),
                Case("far-below-zero", pad=1, x=(-1e12, -1e11)),
                Case("leftover-cells", 2, h=7, w=8, kh=3, kw=3, stride=3, pad=0),
                Case("stride-beyond-window", h=9, w=12, kh=1, kw=2, stride=5, pad=0),
                Case("global", h=5, w=6, kh=5, kw=6, pad=0),
                Case("window-beyond-image", h=1, w=2, kh=6, kw=7, stride=1, pad=3),
                Case("constant", x=-2.5, pad=1),
                LowerBounds(),
                UpperBounds(kh=6, kw=7),
                Corners(20),
            ],
        ),
        Group("large", 20, [Largest(stride=4, pad=2), Largest(stride=1, pad=3)]),
    ],
)
