from library_calls import ATTENTION
from mljudge.problem import *

SAMPLE = Case(
    "sample", batch=1, heads=1, n=4, d=1, window=2, q=[1, 0, 0, 1], k=[0, 0, 0, 1], v=[2, 4, 8, 10]
)
SMALL = {"batch": 1, "heads": 2}

PROBLEM = Problem(
    title="Sliding-window attention",
    topic="LLM",
    order=600,
    difficulty="medium",
    builds_on=["masked-self-attention", "multi-head-attention"],
    shortcuts=ATTENTION,
    inputs=[
        Size("batch", 1, 2, "the number of sequences"),
        Size("heads", 1, 3, "the number of heads"),
        Size("n", 1, 20, "the number of tokens", typical=(5, 7)),
        Size("d", 1, 4, "the width of a head", typical=(2, 3)),
        Int("window", 1, 30, "the most tokens that one token sees", typical=(2, 4)),
        Reals("q", "batch, heads, n, d", -100, 100, "the queries", typical=(-2, 2)),
        Reals("k", "batch, heads, n, d", -100, 100, "the keys", typical=(-2, 2)),
        Reals("v", "batch, heads, n, d", -10, 10, "the values", typical=(-2, 2)),
    ],
    outputs=[Reals("y", "batch, heads, n, d", doc="each head's result for each token")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 5)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("only-itself", **SMALL, window=1),
                Case("one-short-of-all", **SMALL, n=6, window=5),
                Case("exactly-all", **SMALL, n=6, window=6),
                Case("wider-than-the-text", **SMALL, n=4, window=7),
                Case("equal-scores", **SMALL, q=0.0),
                Case("high-scores", **SMALL, q=(90, 100), k=(99.9, 100)),
                Case("low-scores", 2, **SMALL, d=4, q=(90, 100), k=(-100, -99.9)),
                Case("saturated", 2, **SMALL, q=(-100, 100), k=(-100, 100)),
                LowerBounds(**SMALL),
                UpperBounds(**SMALL),
                Corners(16, heads=(1, 2), n=(1, 7)),
            ],
        ),
        Group("large", 20, [Largest(window=(6, 9))]),
    ],
)
