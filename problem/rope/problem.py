from mljudge.problem import *

SAMPLE = Case("sample", batch=1, heads=1, n=2, d=4, offset=1, base=100, x=[[1, 0, 0, 1]] * 2)

PROBLEM = Problem(
    title="Rotary position embedding",
    topic="LLM",
    order=580,
    difficulty="medium",
    builds_on=["multi-head-attention"],
    shortcuts=["torch.onnx.ops.rotary_embedding"],
    inputs=[
        Size("batch", 1, 2, "the number of sequences"),
        Size("heads", 1, 3, "the number of heads"),
        Size("n", 1, 8, "the number of tokens", typical=(2, 4)),
        Size(
            "d", 2, 16, "the width of a head", typical=(4, 6), require=("d % 2 == 0", "`d` is even")
        ),
        Int("offset", 0, 100000, "the position of the first token", typical=(1, 50)),
        Real("base", 2, 1000000, "the base of the frequencies", typical=(10, 10000)),
        Reals("x", "batch, heads, n, d", -100, 100, "the queries or keys", typical=(-2, 2)),
    ],
    outputs=[Reals("y", "batch, heads, n, d", doc="the rotated vectors")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [
                Case("random", 4),
                Case("no-offset", 2, offset=0, base=10000),
                Case("as-many-heads-as-tokens", heads=3, n=3),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-pair", d=2),
                Case("one-token", 2, n=1),
                Case("far-along", 2, heads=1, offset=(90000, 100000), base=500000),
                Case("fractional-base", base=2.5),
                LowerBounds(),
                UpperBounds(),
                Corners(12),
            ],
        ),
        Group("large", 20, [Largest()]),
    ],
)
