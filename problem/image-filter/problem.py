from random import Random

from library_calls import CONVOLUTION
from mljudge.problem import *

FITS = ("same or (kh <= h and kw <= w)", "in valid mode, `kh` is at most `h` and `kw` at most `w`")
BUILT_IN = "(h + 2 * same - 3) // stride + 1, (w + 2 * same - 3) // stride + 1"
GIVEN = "(h - kh + same * (kh - 1)) // stride + 1, (w - kw + same * (kw - 1)) // stride + 1"


def sample(same: int, stride: int) -> Case:
    image, kernel = [[1, 2, 3, 4], [5, 9, 6, 0], [2, 1, 0, 3]], [[1, 2], [0, -1]]
    return Case("sample", h=3, w=4, kh=2, kw=2, stride=stride, same=same, x=image, kernel=kernel)


def one_bright_pixel(rng: Random, h: int, w: int) -> list[int]:
    return rng.sample([255] + [0] * (h * w - 1), h * w)


PROBLEM = Problem(
    title="Image filters",
    topic="CNN",
    order=200,
    difficulty="easy",
    shortcuts=CONVOLUTION,
    inputs=[
        Size("h", 3, 30, "the image height"),
        Size("w", 3, 40, "the image width"),
        Size("kh", 1, 6, "the height of the given kernel"),
        Size("kw", 1, 7, "the width of the given kernel"),
        Int("stride", 1, 4, "the step between windows", typical=(1, 2)),
        Int("same", 0, 1, "1 for same mode or 0 for valid mode", require=FITS),
        Ints("x", "h, w", 0, 255, "the image"),
        Reals("kernel", "kh, kw", -10, 10, "the given kernel", typical=(-2, 2)),
    ],
    outputs=[
        Ints("identity", BUILT_IN, doc="the image under the identity kernel"),
        Ints("edges", BUILT_IN, doc="the image under the edge kernel"),
        Ints("sharpened", BUILT_IN, doc="the image under the sharpen kernel"),
        Reals("filtered", GIVEN, doc="the image under the given kernel"),
    ],
    groups=[
        Group("sample", 0, [sample(same=0, stride=1), sample(same=1, stride=2)]),
        Group(
            "basic",
            40,
            [
                Case("valid", 3, same=0, stride=1),
                Case("same-odd", 2, kh=3, kw=5, same=1, stride=1),
                Case("valid-strided", 2, same=0, stride=(2, 3)),
                Case("same-strided", 3, same=1, stride=(2, 3)),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(2),
                Case("even-height", kh=2, kw=3, same=1, stride=1),
                Case("even-width", kh=3, kw=4, same=1, stride=1),
                Case("even-sides-strided", h=6, w=8, kh=4, kw=2, same=1, stride=2),
                Case("one-window", h=4, w=5, kh=4, kw=5, same=0),
                Case("kernel-beyond-image", h=3, w=4, kh=6, kw=7, same=1),
                Case("flat", x=255, same=1),
                Case("one-bright-pixel", x=one_bright_pixel, same=1, stride=1),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Largest(same=0, stride=3), Largest(same=1, stride=1)]),
    ],
)
