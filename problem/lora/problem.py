from attention_cases import TINY, UNIT
from library_calls import AUTOGRAD
from mljudge.problem import *

SAMPLE = Case(
    "sample",
    batch=1,
    n=1,
    d_in=2,
    d_out=2,
    r=1,
    alpha=2,
    x=[1, 2],
    w=[[1, 0], [0, 1]],
    a=[1, 1],
    b=[1, 0],
    dy=[1, -1],
)

PROBLEM = Problem(
    title="LoRA",
    topic="LLM",
    order=640,
    difficulty="medium",
    builds_on=["backprop"],
    shortcuts=AUTOGRAD,
    inputs=[
        Size("batch", 1, 3, "the number of sequences", typical=(2, 2)),
        Size("n", 1, 4, "the number of tokens in a sequence", typical=(2, 3)),
        Size("d_in", 1, 8, "the width of an input", typical=(3, 5)),
        Size("d_out", 1, 8, "the width of an output", typical=(3, 5)),
        Size("r", 1, 4, "the rank of the adapter", typical=(2, 3)),
        Real("alpha", 0.1, 64, "the adapter's scale, times its rank", typical=(1, 16)),
        Reals("x", "batch, n, d_in", -10, 10, "the layer's input", typical=(-2, 2)),
        Reals("w", "d_out, d_in", -10, 10, "the frozen weights", typical=UNIT),
        Reals("a", "r, d_in", -10, 10, "the factor that projects down", typical=UNIT),
        Reals("b", "d_out, r", -10, 10, "the factor that projects up", typical=UNIT),
        Reals("dy", "batch, n, d_out", -10, 10, "the gradient at the layer's output", typical=UNIT),
    ],
    outputs=[
        Reals("y", "batch, n, d_out", doc="the layer's output"),
        Reals("dx", "batch, n, d_in", doc="the gradient for x"),
        Reals("da", "r, d_in", doc="the gradient for a"),
        Reals("db", "d_out, r", doc="the gradient for b"),
        Reals("merged", "d_out, d_in", doc="the weights with the adapter folded in"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("square", 2, d_in=3, d_out=3, r=3), Case("random", 5)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("rank-one", r=1),
                Case("rank-above-width", d_in=2, d_out=3, r=4),
                Case("just-initialised", 2, b=0.0),
                Case("zero-a", a=0.0),
                Case("small-adapter", b=TINY),
                LowerBounds(),
                UpperBounds(),
                Corners(28),
            ],
        ),
        Group("large", 20, [Largest()]),
    ],
)
