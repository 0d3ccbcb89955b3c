from library_calls import ATTENTION
from mljudge.problem import *

SAMPLE = Case(
    "sample",
    batch=1,
    kv_heads=2,
    heads=4,
    n=2,
    d=1,
    q=[[0, 0], [0, 1], [0, 0], [0, 1]],
    k=[[0, 1], [1, 0]],
    v=[[2, 4], [6, 10]],
)
GROUPS = ("heads % kv_heads == 0", "`heads` is a multiple of `kv_heads`")
SMALL = {"batch": 1, "kv_heads": 2, "heads": 4}

PROBLEM = Problem(
    title="Grouped-query attention",
    topic="LLM",
    order=590,
    difficulty="medium",
    builds_on=["multi-head-attention", "masked-self-attention"],
    shortcuts=ATTENTION,
    inputs=[
        Size("batch", 1, 2, "the number of sequences"),
        Size("kv_heads", 1, 4, "the number of key and value heads", typical=(2, 3)),
        Size("heads", "kv_heads", 8, "the number of query heads", typical=(4, 6), require=GROUPS),
        Size("n", 1, 8, "the number of tokens", typical=(3, 4)),
        Size("d", 1, 6, "the width of a head", typical=(2, 3)),
        Reals("q", "batch, heads, n, d", -100, 100, "the queries", typical=(-2, 2)),
        Reals("k", "batch, kv_heads, n, d", -100, 100, "the keys", typical=(-2, 2)),
        Reals("v", "batch, kv_heads, n, d", -10, 10, "the values", typical=(-2, 2)),
    ],
    outputs=[Reals("y", "batch, heads, n, d", doc="each head's result for each token")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 4), Case("two-groups", 2, kv_heads=2, heads=(4, 6))]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("multi-query", kv_heads=1, heads=3),
                Case("no-sharing", kv_heads=3, heads=3),
                Case("one-token", n=1),
                Case("equal-scores", **SMALL, q=0.0),
                Case("high-scores", **SMALL, q=(90, 100), k=(99.9, 100)),
                Case("low-scores", 2, **SMALL, d=6, q=(90, 100), k=(-100, -99.9)),
                Case("saturated", **SMALL, q=(-100, 100), k=(-100, 100)),
                LowerBounds(**SMALL),
                UpperBounds(**SMALL),
                Corners(16, heads=(1, 4), n=(1, 5)),
            ],
        ),
        Group("large", 20, [Largest()]),
    ],
)
