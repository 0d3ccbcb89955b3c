from random import Random

from library_calls import AUTOGRAD
from mljudge.problem import *


def constant_rows(rng: Random, n: int, d: int) -> list[list[float]]:
    return [[round(rng.uniform(-9, 9), 2)] * d for _ in range(n)]


def mixed_scales(rng: Random, n: int, d: int) -> list[float]:
    """Each row is a tenth the size of the one before."""
    return [float(f"{rng.uniform(-9, 9):.2f}e{-i}") for i in range(n) for _ in range(d)]


SAMPLE = Case("sample", n=1, d=3, x=[[-1, 0, 1]], gain=[1, 2, 1], bias=[0, 0, 0], dy=[[0, 3, 0]])

PROBLEM = Problem(
    title="Layer normalization, backward",
    topic="Backward",
    order=510,
    difficulty="hard",
    builds_on=["layernorm", "backprop"],
    shortcuts=[*AUTOGRAD, "torch.ops.aten.native_layer_norm_backward"],
    inputs=[
        Size("n", 1, 30, "the number of examples"),
        Size("d", 1, 20, "the number of features", typical=(3, 9)),
        Reals("x", "n, d", -1000, 1000, "the layer's input", typical=(-3, 5)),
        Reals("gain", "d", -10, 10, "the gain of each feature", typical=(-2, 2)),
        Reals("bias", "d", -10, 10, "the bias of each feature", typical=(-2, 2)),
        Reals("dy", "n, d", -10, 10, "the gradient at the layer's output", typical=(-2, 2)),
    ],
    outputs=[
        Reals("dx", "n, d", doc="the gradient for x", gradient="x"),
        Reals("dgain", "d", doc="the gradient for the gain", gradient="gain"),
        Reals("dbias", "d", doc="the gradient for the bias", gradient="bias"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic", 40, [Case("random", 6), Case("square", n=4, d=4), Case("unit-gain", gain=1.0)]
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-feature", d=1),
                Case("two-features", d=2),
                Case("constant-rows", 2, x=constant_rows),
                Case("tiny-variance", 2, x=(-0.005, 0.005)),
                Case("mixed-scales", n=6, x=mixed_scales),
                Case("large-and-close", 2, x=(999.99, 1000)),
                Case("zero-gain", gain=0.0),
                LowerBounds(),
                UpperBounds(),
                Corners(24),
            ],
        ),
        Group("large", 20, [Largest(2)]),
    ],
)
