from attention_cases import DIVIDES, TINY, UNIT, identity
from library_calls import TRANSFORMER
from mljudge.problem import *

SAMPLE = Case(
    "sample",
    n=2,
    d=3,
    heads=1,
    f=1,
    x=[[1, 0, 0], [0, 0, 1]],
    attn=[identity(3)] * 4,
    w1=[1, 0, 0],
    b1=[0],
    w2=[0, 1, 0],
    b2=[0, 0, 1],
    gain=[[1, 1, 1], [2, 2, 2]],
    bias=[[0, 0, 0], [0, 0, 1]],
)

PROBLEM = Problem(
    title="Transformer block",
    topic="Transformer",
    order=340,
    difficulty="hard",
    builds_on=["multi-head-attention", "layernorm"],
    shortcuts=TRANSFORMER,
    inputs=[
        Size("n", 1, 20, "the number of tokens"),
        Size("d", 1, 16, "the width of a token", typical=(4, 9)),
        Size("heads", 1, 4, "the number of heads", typical=(2, 4), require=DIVIDES),
        Size("f", 1, 32, "the width of the feed-forward layer", typical=(5, 12)),
        Reals("x", "n, d", -10, 10, "the tokens", typical=UNIT),
        Reals("attn", "4, d, d", -10, 10, "the matrices Wq, Wk, Wv and Wo", typical=UNIT),
        Reals("w1", "d, f", -10, 10, "the first feed-forward matrix", typical=UNIT),
        Reals("b1", "f", -10, 10, "the first feed-forward bias", typical=UNIT),
        Reals("w2", "f, d", -10, 10, "the second feed-forward matrix", typical=UNIT),
        Reals("b2", "d", -10, 10, "the second feed-forward bias", typical=UNIT),
        Reals("gain", "2, d", -10, 10, "the gains of the two LayerNorms", typical=(0.5, 1.5)),
        Reals("bias", "2, d", -10, 10, "the biases of the two LayerNorms", typical=UNIT),
    ],
    outputs=[Reals("y", "n, d", doc="the block's output")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [
                Case("plain-norm", 2, heads=1, gain=1.0, bias=0.0),
                Case("random", 6),
                Case("square", n=4, d=4, heads=2, f=4),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-token", n=1),
                Case("no-attention", attn=0.0),
                Case("dead-units", b1=-10.0),
                Case("constant-tokens", x=2.0, attn=0.0),
                Case("signed-gains", gain=(-2, 2)),
                Case("small-first-variance", 2, x=TINY),
                Case("small-second-variance", 2, b1=TINY, b2=TINY, gain=TINY, bias=TINY),
                Case("saturated", 2, x=(-10, 10), attn=(-9, 9)),
                Case("high-scores", x=(9.99, 10), attn=(1, 2)),
                LowerBounds(),
                UpperBounds(),
                Corners(28),
            ],
        ),
        Group("large", 20, [Case("long", n=(13, 19), d=12, f=(20, 31)), Largest(2)]),
    ],
)
