from library_calls import AUTOGRAD
from mljudge.problem import *

SAMPLE = Case(
    "sample",
    batch=1,
    heads=1,
    n=1,
    m=2,
    d=4,
    e=1,
    causal=0,
    q=[2, 0, 0, 0],
    k=[[0, 1, 0, 0], [0, 0, 1, 0]],
    v=[1, 5],
    dy=[2],
)
SMALL = {"batch": 1, "heads": 2}

PROBLEM = Problem(
    title="Attention, backward",
    topic="Backward",
    order=540,
    difficulty="hard",
    builds_on=["multi-head-attention", "masked-self-attention", "backprop"],
    shortcuts=AUTOGRAD,
    inputs=[
        Size("batch", 1, 2, "the number of sequences"),
        Size("heads", 1, 3, "the number of heads", typical=(2, 3)),
        Size("n", 1, 6, "the number of queries", typical=(2, 4)),
        Size("m", 1, 7, "the number of keys", typical=(2, 5)),
        Size("d", 1, 6, "the width of a query or key", typical=(2, 4)),
        Size("e", 1, 5, "the width of a value", typical=(1, 3)),
        Int("causal", 0, 1, "whether later keys are hidden"),
        Reals("q", "batch, heads, n, d", -30, 30, "the queries", typical=(-2, 2)),
        Reals("k", "batch, heads, m, d", -30, 30, "the keys", typical=(-2, 2)),
        Reals("v", "batch, heads, m, e", -10, 10, "the values", typical=(-2, 2)),
        Reals("dy", "batch, heads, n, e", -10, 10, "the gradient at the output", typical=(-2, 2)),
    ],
    outputs=[
        Reals("dq", "batch, heads, n, d", doc="the gradient for q", gradient="q"),
        Reals("dk", "batch, heads, m, d", doc="the gradient for k", gradient="k"),
        Reals("dv", "batch, heads, m, e", doc="the gradient for v", gradient="v"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [
                Case("unmasked", 3, causal=0),
                Case("causal", 2, causal=1),
                Case("square", 2, batch=2, heads=2, n=3, m=3, d=3, e=3),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-key", **SMALL, m=1),
                Case("unseen-keys", **SMALL, n=2, m=5, causal=1),
                Case("more-queries", **SMALL, n=5, m=3, causal=1),
                Case("equal-scores", **SMALL, q=0.0),
                Case("high-scores", **SMALL, d=6, q=(28, 30), k=(29.9, 30)),
                Case("low-scores", 2, **SMALL, d=6, causal=1, q=(28, 30), k=(-30, -29.9)),
                Case("saturated", 2, **SMALL, d=6, causal=1, q=(-30, 30), k=(-30, 30)),
                LowerBounds(**SMALL),
                UpperBounds(**SMALL),
                Corners(24, heads=(1, 2), n=(1, 4), m=(1, 4), e=(1, 3)),
            ],
        ),
        Group("large", 20, [Largest()]),
    ],
)
