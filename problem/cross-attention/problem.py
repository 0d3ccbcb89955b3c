from attention_cases import UNIT
from library_calls import ATTENTION
from mljudge.problem import *

SAMPLE = Case(
    "sample",
    n=2,
    m=3,
    dx=1,
    dc=2,
    dk=4,
    dv=1,
    x=[1, 0],
    context=[[1, 0], [0, 1], [1, 1]],
    wq=[1, 1, 1, 1],
    wk=[[1, 1, 0, 0], [0, 0, 0, 0]],
    wv=[6, 3],
)

PROBLEM = Problem(
    title="Cross-attention",
    topic="Attention",
    order=300,
    difficulty="medium",
    builds_on=["softmax-cross-entropy"],
    shortcuts=ATTENTION,
    inputs=[
        Size("n", 1, 24, "the number of queries"),
        Size("m", 1, 32, "the number of context tokens"),
        Size("dx", 1, 14, "the width of x"),
        Size("dc", 1, 12, "the width of the context"),
        Size("dk", 1, 16, "the width of a query or key"),
        Size("dv", 1, 10, "the width of a value"),
        Reals("x", "n, dx", -10, 10, "the tokens that ask", typical=UNIT),
        Reals("context", "m, dc", -10, 10, "the tokens that are attended to", typical=UNIT),
        Reals("wq", "dx, dk", -10, 10, "the query projection", typical=UNIT),
        Reals("wk", "dc, dk", -10, 10, "the key projection", typical=UNIT),
        Reals("wv", "dc, dv", -10, 10, "the value projection", typical=UNIT),
    ],
    outputs=[Reals("y", "n, dv", doc="the result for each query")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic", 40, [Case("random", 8), Case("square", 2, n=4, m=4, dx=4, dc=4, dk=4, dv=4)]
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-query", n=1),
                Case("one-key", m=1),
                Case("narrow-keys", dk=1),
                Case("narrow-values", dv=1),
                Case("equal-scores", wq=0.0),
                Case("saturated", 2, x=(-10, 10), context=(-10, 10), wq=(-9, 9), wk=(-9, 9)),
                Case("high-scores", 2, x=(9, 10), context=(9.99, 10), wq=(1, 2), wk=(1, 2)),
                Case("low-scores", 2, x=(9, 10), context=(9.99, 10), wq=(1, 2), wk=(-2, -1)),
                LowerBounds(),
                UpperBounds(),
                Corners(24),
            ],
        ),
        Group("large", 20, [Case("long", 2, n=(15, 23), m=(20, 31)), Largest(2)]),
    ],
)
