from random import Random

from library_calls import AUTOGRAD
from mljudge.problem import *


def constant_channels(rng: Random, n: int, c: int, h: int, w: int) -> list[float]:
    levels = [round(rng.uniform(-9, 9), 2) for _ in range(c)]
    return [level for level in levels for _ in range(h * w)] * n


def mixed_scales(rng: Random, n: int, c: int, h: int, w: int) -> list[float]:
    """Each channel is a hundredth the size of the one before."""
    powers = [2 * k for k in range(c) for _ in range(h * w)] * n
    return [float(f"{rng.uniform(-9, 9):.2f}e{-power}") for power in powers]


SAMPLE = Case("sample", n=3, c=1, h=1, w=1, x=[1, 2, 3], gain=[2], bias=[0], dy=[3, 0, 0])

PROBLEM = Problem(
    title="Batch normalization, backward",
    topic="Backward",
    order=520,
    difficulty="hard",
    builds_on=["batchnorm", "layernorm-backward"],
    shortcuts=[*AUTOGRAD, "torch.ops.aten.native_batch_norm_backward"],
    inputs=[
        Size("n", 1, 6, "the number of images", typical=(2, 4)),
        Size("c", 1, 4, "the number of channels", typical=(2, 3)),
        Size("h", 1, 4, "the image height", typical=(1, 3)),
        Size(
            "w",
            1,
            5,
            "the image width",
            typical=(2, 4),
            require=("n * h * w > 1", "a channel has at least 2 values in the batch"),
        ),
        Reals("x", "n, c, h, w", -1000, 1000, "the layer's input", typical=(-3, 5)),
        Reals("gain", "c", -10, 10, "the gain of each channel", typical=(-2, 2)),
        Reals("bias", "c", -10, 10, "the bias of each channel", typical=(-2, 2)),
        Reals("dy", "n, c, h, w", -10, 10, "the gradient at the layer's output", typical=(-2, 2)),
    ],
    outputs=[
        Reals("dx", "n, c, h, w", doc="the gradient for x", gradient="x"),
        Reals("dgain", "c", doc="the gradient for the gain", gradient="gain"),
        Reals("dbias", "c", doc="the gradient for the bias", gradient="bias"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 5), Case("equal-sizes", n=3, c=3, h=3, w=3)]),
        Group(
            "edge",
            40,
            [
                Smallest(n=2),
                Case("one-image", n=1),
                Case("one-pixel", n=5, h=1, w=1),
                Case("constant-channels", x=constant_channels),
                Case("tiny-variance", 2, x=(-0.005, 0.005)),
                Case("mixed-scales", c=4, x=mixed_scales),
                Case("large-and-close", 2, x=(999.99, 1000)),
                Case("zero-gain", gain=0.0),
                LowerBounds(),
                UpperBounds(),
                Corners(24, c=(1, 3), h=(1, 2), w=(1, 3)),
            ],
        ),
        Group("large", 20, [Largest()]),
    ],
)
