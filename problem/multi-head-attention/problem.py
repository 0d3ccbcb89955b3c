from attention_cases import DIVIDES, UNIT, identity
from library_calls import ATTENTION
from mljudge.problem import *

SAMPLE = Case(
    "sample",
    n=3,
    d=2,
    heads=2,
    x=[[1, 0], [0, 2], [0, 0]],
    wq=identity(2),
    wk=identity(2),
    wv=identity(2),
    wo=[[1, 1], [0, 1]],
)

PROBLEM = Problem(
    title="Multi-head attention",
    topic="Attention",
    order=320,
    difficulty="medium",
    builds_on=["cross-attention"],
    shortcuts=ATTENTION,
    inputs=[
        Size("n", 1, 20, "the number of tokens"),
        Size("d", 1, 24, "the width of a token", typical=(4, 10)),
        Size("heads", 1, 8, "the number of heads", typical=(2, 4), require=DIVIDES),
        Reals("x", "n, d", -10, 10, "the tokens", typical=UNIT),
        Reals("wq", "d, d", -10, 10, "the query projection", typical=UNIT),
        Reals("wk", "d, d", -10, 10, "the key projection", typical=UNIT),
        Reals("wv", "d, d", -10, 10, "the value projection", typical=UNIT),
        Reals("wo", "d, d", -10, 10, "the output projection", typical=UNIT),
    ],
    outputs=[Reals("y", "n, d", doc="the result for each token")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 8), Case("square", 2, n=3, d=9, heads=3)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-token", n=1),
                Case("one-head", 2, heads=1),
                Case("narrow-heads", d=5, heads=5),
                Case("equal-scores", wq=0.0),
                Case("saturated", 2, x=(-10, 10), wq=(-9, 9), wk=(-9, 9)),
                Case("high-scores", 2, x=(9.99, 10), wq=(1, 2), wk=(1, 2)),
                Case("low-scores", 2, x=(9.99, 10), wq=(1, 2), wk=(-2, -1)),
                LowerBounds(),
                UpperBounds(),
                Corners(24),
            ],
        ),
        Group("large", 20, [Case("long", 2, n=(13, 19), d=(12, 16)), Largest(2)]),
    ],
)
