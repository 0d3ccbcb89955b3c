from library_calls import RECURRENCE
from mljudge.problem import *

SAMPLE = Case(
    "sample",
    n=2,
    d=1,
    m=2,
    v=2,
    x=[1, -1],
    h0=[0.5, 0],
    wx=[1, 0.5],
    wh=[[0, 1], [-1, 0]],
    b=[0, 0],
    wy=[[1, 0], [0, 2]],
    by=[0, 0.5],
    labels=[0, 1],
)

PROBLEM = Problem(
    title="Recurrent network",
    topic="Recurrent",
    order=250,
    difficulty="medium",
    builds_on=["activations", "softmax-cross-entropy"],
    shortcuts=RECURRENCE,
    inputs=[
        Size("n", 1, 40, "the number of steps"),
        Size("d", 1, 8, "the input width"),
        Size("m", 1, 12, "the state width"),
        Size("v", 1, 10, "the number of classes"),
        Reals("x", "n, d", -100, 100, "the input at each step", typical=(-1, 1)),
        Reals("h0", "m", -1, 1, "the initial state"),
        Reals("wx", "m, d", -5, 5, "the input weights", typical=(-0.7, 0.7)),
        Reals("wh", "m, m", -2, 2, "the recurrent weights", typical=(-0.6, 0.6)),
        Reals("b", "m", -5, 5, "the state's bias", typical=(-0.5, 0.5)),
        Reals("wy", "v, m", -1000, 1000, "the output weights", typical=(-2, 2)),
        Reals("by", "v", -1000, 1000, "the output's bias", typical=(-1, 1)),
        Ints("labels", "n", 0, "v - 1", "the right class at each step"),
    ],
    outputs=[
        Reals("states", "n, m", doc="the state after each step"),
        Reals("logits", "n, v", doc="the output at each step"),
        Real("loss", doc="the mean cross-entropy"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [Case("zero-start", 2, h0=0), Case("random", 5), Case("square", 2, n=4, d=4, m=4, v=4)],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-step", n=1),
                Case("one-unit", m=1),
                Case("one-class", v=1),
                Case("no-input", x=0, b=0),
                Case("no-memory", wh=0),
                Case("saturated", 2, x=(-100, 100), wx=(-5, 5)),
                Case("huge-logits", 2, wy=(-1000, 1000)),
                Case("very-negative-logits", by=(-1000, -995)),
                LowerBounds(),
                UpperBounds(),
                Corners(24),
            ],
        ),
        Group("large", 20, [Largest(3)]),
    ],
)
