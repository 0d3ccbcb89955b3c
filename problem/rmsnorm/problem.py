from random import Random

from mljudge.problem import *


def mixed_scales(rng: Random, batch: int, n: int, d: int) -> list[float]:
    """Each token is a tenth the size of the one before."""
    return [float(f"{rng.uniform(-9, 9):.2f}e{-i}") for i in range(batch * n) for _ in range(d)]


def padded(rng: Random, batch: int, n: int, d: int) -> list[float]:
    """Each sequence ends in a token of zeros."""
    tokens = [i < n - 1 for _ in range(batch) for i in range(n)]
    return [rng.randint(-9, 9) * is_real for is_real in tokens for _ in range(d)]


SAMPLE = Case("sample", batch=1, n=2, d=2, eps=1e-6, x=[[1, 7], [-2, -2]], gain=[1, 2])

PROBLEM = Problem(
    title="RMSNorm",
    topic="LLM",
    order=560,
    difficulty="easy",
    builds_on=["layernorm"],
    shortcuts=["torch.nn.RMSNorm", "torch.nn.functional.rms_norm", "torch.rms_norm"],
    inputs=[
        Size("batch", 1, 4, "the number of sequences", typical=(2, 3)),
        Size("n", 1, 8, "the number of tokens in a sequence", typical=(2, 4)),
        Size("d", 1, 16, "the width of a token", typical=(3, 7)),
        Real("eps", 1e-8, 0.01, "the constant added under the root"),
        Reals("x", "batch, n, d", -1000, 1000, "the tokens", typical=(-3, 5)),
        Reals("gain", "d", -10, 10, "the gain of each feature", typical=(-2, 2)),
    ],
    outputs=[Reals("y", "batch, n, d", doc="the normalized tokens")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 6), Case("cube", batch=3, n=3, d=3)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-feature", d=1),
                Case("one-token", n=1),
                Case("constant", x=2.5),
                Case("padded", x=padded),
                Case("near-epsilon", 2, x=(-0.005, 0.005)),
                Case("mixed-scales", 2, x=mixed_scales),
                LowerBounds(),
                UpperBounds(),
                Corners(16),
            ],
        ),
        Group("large", 20, [Largest()]),
    ],
)
