from attention_cases import TINY, UNIT
from mljudge.problem import *

SAMPLE = Case(
    "sample",
    batch=1,
    n=1,
    d=2,
    f=2,
    x=[1, 2],
    w_gate=[[1, 1], [0, -1]],
    w_up=[[0, 1], [1, 1]],
    w_down=[[1, 0], [1, 1]],
)

PROBLEM = Problem(
    title="GELU, SiLU and SwiGLU",
    topic="LLM",
    order=570,
    difficulty="easy",
    builds_on=["activations"],
    shortcuts=[
        "torch.nn.functional.gelu",
        "torch.nn.functional.silu",
        "torch.nn.GELU",
        "torch.nn.SiLU",
    ],
    inputs=[
        Size("batch", 1, 3, "the number of sequences", typical=(2, 2)),
        Size("n", 1, 4, "the number of tokens in a sequence", typical=(2, 3)),
        Size("d", 1, 10, "the width of a token", typical=(2, 4)),
        Size("f", 1, 12, "the width of the hidden layer", typical=(3, 6)),
        Reals("x", "batch, n, d", -10, 10, "the tokens", typical=(-3, 3)),
        Reals("w_gate", "d, f", -10, 10, "the gate's projection", typical=UNIT),
        Reals("w_up", "d, f", -10, 10, "the projection that is gated", typical=UNIT),
        Reals("w_down", "f, d", -10, 10, "the projection back", typical=UNIT),
    ],
    outputs=[
        Reals("gelu", "batch, n, f", doc="the GELU of the gate"),
        Reals("silu", "batch, n, f", doc="the SiLU of the gate"),
        Reals("y", "batch, n, d", doc="the layer's output"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 6), Case("square", 2, n=3, d=3, f=3)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("closed-gate", w_gate=0.0),
                Case("tiny", x=TINY),
                Case("tails", 2, w_gate=(-5, 5)),
                Case("far-below", 2, d=10, f=2, x=(9, 10), w_gate=(-10, -9)),
                Case("far-above", d=10, f=2, x=(9, 10), w_gate=(9, 10)),
                LowerBounds(),
                UpperBounds(),
                Corners(24),
            ],
        ),
        Group("large", 20, [Largest()]),
    ],
)
