from attention_cases import TINY, UNIT, identity
from library_calls import ATTENTION, TRANSFORMER
from mljudge.problem import *

SAMPLE = Case(
    "sample",
    batch=1,
    n=2,
    d=2,
    kv_heads=1,
    heads=1,
    head_dim=2,
    f=1,
    eps=1e-8,
    base=10000,
    x=[[1, 1], [1, -1]],
    gain=1.0,
    **dict.fromkeys(["wq", "wk", "wv", "wo"], identity(2)),
    w_gate=[1, 0],
    w_up=[0, 1],
    w_down=[1, 0],
)
GROUPS = ("heads % kv_heads == 0", "`heads` is a multiple of `kv_heads`")
EVEN = ("head_dim % 2 == 0", "`head_dim` is even")
SMALL = {"kv_heads": 1, "heads": 2, "head_dim": 2}

PROBLEM = Problem(
    title="Llama block",
    topic="LLM",
    order=650,
    difficulty="hard",
    builds_on=["rmsnorm", "swiglu", "rope", "grouped-query-attention", "transformer-block"],
    shortcuts=[*TRANSFORMER, *ATTENTION],
    inputs=[
        Size("batch", 1, 2, "the number of sequences"),
        Size("n", 1, 8, "the number of tokens", typical=(3, 5)),
        Size("d", 1, 8, "the width of a token", typical=(3, 5)),
        Size("kv_heads", 1, 3, "the number of key and value heads", typical=(2, 2)),
        Size("heads", "kv_heads", 6, "the number of query heads", typical=(4, 4), require=GROUPS),
        Size("head_dim", 2, 6, "the width of a head", typical=(4, 4), require=EVEN),
        Size("f", 1, 12, "the width of the feed-forward layer", typical=(3, 6)),
        Real("eps", 1e-8, 0.01, "the constant in RMSNorm"),
        Real("base", 2, 1000000, "the base of the rotary frequencies", typical=(10, 10000)),
        Reals("x", "batch, n, d", -10, 10, "the tokens", typical=(-2, 2)),
        Reals("gain", "2, d", -4, 4, "the gains of the two RMSNorms", typical=(0.5, 1.5)),
        Reals("wq", "d, heads * head_dim", -4, 4, "the query projection", typical=UNIT),
        Reals("wk", "d, kv_heads * head_dim", -4, 4, "the key projection", typical=UNIT),
        Reals("wv", "d, kv_heads * head_dim", -4, 4, "the value projection", typical=UNIT),
        Reals("wo", "heads * head_dim, d", -4, 4, "the output projection", typical=UNIT),
        Reals("w_gate", "d, f", -4, 4, "the gate's projection", typical=UNIT),
        Reals("w_up", "d, f", -4, 4, "the projection that is gated", typical=UNIT),
        Reals("w_down", "f, d", -4, 4, "the projection back", typical=UNIT),
    ],
    outputs=[Reals("y", "batch, n, d", doc="the block's output")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [Case("random", 5), Case("square", d=4, kv_heads=2, heads=2, head_dim=2, f=4)],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("multi-query", kv_heads=1, heads=3),
                Case("one-token", **SMALL, n=1),
                Case("zero-tokens", **SMALL, x=0.0),
                Case("near-epsilon", 2, **SMALL, x=TINY, wo=TINY),
                Case("attention-only", **SMALL, w_down=0.0),
                Case("feed-forward-only", **SMALL, wo=0.0),
                Case("low-scores", 2, **SMALL, d=8, x=(9, 10), gain=4.0, wq=(3, 4), wk=(-4, -3)),
                Case("fractional-base", **SMALL | {"head_dim": 4}, base=2.5),
                LowerBounds(**SMALL),
                UpperBounds(**SMALL),
                Corners(36, heads=(1, 2), kv_heads=(1, 2), head_dim=(2, 4), n=(1, 5), f=(1, 4)),
            ],
        ),
        Group("large", 20, [Largest()]),
    ],
)
