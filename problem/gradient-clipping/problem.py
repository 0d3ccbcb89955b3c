import math
from collections.abc import Callable
from random import Random

from mljudge.problem import *


def norm_times(ratio: float) -> Callable[[Random, int, float], list[float]]:
    """Gradients whose global norm is that multiple of the threshold."""

    def g(rng: Random, n: int, max_norm: float) -> list[float]:
        direction = [rng.uniform(-1, 1) for _ in range(n)]
        scale = ratio * max_norm / math.hypot(*direction)
        return [round(scale * value, 6) for value in direction]

    return g


SHORTCUTS = [
    "torch.nn.utils.clip_grad_norm_",
    "torch.nn.utils.clip_grad_norm",
    "torch.nn.utils.clip_grads_with_norm_",
    "torch.nn.utils.get_total_norm",
]

PROBLEM = Problem(
    title="Gradient clipping",
    topic="Stability",
    order=190,
    difficulty="easy",
    builds_on=["gradient-descent"],
    shortcuts=SHORTCUTS,
    inputs=[
        Size("n", 1, 1000, "the number of gradient entries", typical=(7, 16)),
        Size("k", 1, "n", "the number of tensors", typical=(2, 5)),
        Real("max_norm", 0.01, 1000, "the threshold", typical=(0.5, 4)),
        Partition("sizes", "k", "n", "the number of entries in each tensor"),
        Reals(
            "g",
            "n",
            -1e6,
            1e6,
            "the entries of all the tensors, one tensor after another",
            typical=(-5, 5),
        ),
    ],
    outputs=[
        Real("total_norm", doc="the global norm before clipping"),
        Reals("clipped", "n", doc="the entries after clipping"),
    ],
    groups=[
        Group("sample", 0, [Case("sample", n=3, k=2, max_norm=6.5, sizes=[2, 1], g=[3, -4, 12])]),
        Group("basic", 40, [Case("over", 5), Case("under", 3, g=norm_times(0.4))]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-tensor", k=1),
                Case("one-entry-each", k=("n", "n")),
                Case("zeros", g=0.0),
                Case("tiny", g=(-1e-4, 1e-4)),
                Case("just-over", g=norm_times(1.001)),
                Case("just-under", g=norm_times(0.999)),
                Case("at-the-threshold", n=3, k=2, max_norm=7, sizes=[1, 2], g=[2, -3, 6]),
                Case("exploded", 2, g=(-1e6, 1e6)),
                LowerBounds(),
                UpperBounds(),
                Corners(20),
            ],
        ),
        Group("large", 20, [Case("long", n=(300, 600), k=(10, 30)), Largest()]),
    ],
)
