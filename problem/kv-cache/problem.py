from random import Random

from attention_cases import UNIT, identity
from library_calls import ATTENTION
from mljudge.problem import *


def whole(rng: Random, batch: int, n: int, d: int) -> list[int]:
    return rng.choices(range(-2, 3), k=batch * n * d)


def opposed(rng: Random, layers: int, d: int) -> list[float]:
    """Tokens near 10 get scores far below 0 in every layer."""
    ranges = [(1.8, 2), (-2, -1.8), (0.5, 2), (0.5, 2)] * layers
    return [round(rng.uniform(*ends), 2) for ends in ranges for _ in range(d * d)]


SAMPLE = Case(
    "sample",
    batch=1,
    n=1,
    steps=2,
    layers=1,
    heads=1,
    d=2,
    base=10000,
    prompt=[1, 0],
    attn=[identity(2)] * 4,
)
EVEN_HEADS = ("d % (2 * heads) == 0", "`d` is a multiple of twice `heads`")
SMALL = {"layers": 2, "heads": 1, "d": 4}
LONG = {"batch": 1, "n": 1200, "steps": 300, "layers": 2, "heads": 2, "d": 4, "prompt": whole}

PROBLEM = Problem(
    title="Decoding with a KV cache",
    topic="LLM",
    order=610,
    difficulty="hard",
    builds_on=["rope", "masked-self-attention", "multi-head-attention"],
    shortcuts=ATTENTION,
    inputs=[
        Size("batch", 1, 3, "the number of sequences", typical=(2, 2)),
        Size("n", 1, "1200 // batch", "the number of tokens in a prompt", typical=(3, 5)),
        Size("steps", 1, "300 // batch", "the number of decoding steps", typical=(3, 5)),
        Size("layers", 1, 3, "the number of layers", typical=(1, 2)),
        Size("heads", 1, 3, "the number of heads", typical=(1, 2)),
        Size("d", 2, 12, "the width of a token", typical=(4, 8), require=EVEN_HEADS),
        Real("base", 2, 1000000, "the base of the rotary frequencies", typical=(10, 10000)),
        Reals("prompt", "batch, n, d", -10, 10, "the first tokens", typical=UNIT),
        Reals(
            "attn", "layers, 4, d, d", -2, 2, "each layer's Wq, Wk, Wv and Wo", typical=(-0.6, 0.6)
        ),
    ],
    outputs=[Reals("y", "batch, steps, d", doc="the last token's output at each step")],
    limits=Limits(cpu_seconds=2, memory_bytes=512 * MIB),
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            20,
            [
                Case("random", 4),
                Case("wide-heads", heads=2, d=8),
                Case("deepest", batch=3, layers=3, heads=3, d=12),
            ],
        ),
        Group(
            "edge",
            20,
            [
                Smallest(),
                Case("one-token-prompt", **SMALL, n=1),
                Case("prompt-only", **SMALL, steps=1),
                Case("one-layer", layers=1),
                Case("zero-prompt", **SMALL, prompt=0.0),
                Case("saturated", 2, **SMALL, prompt=(-10, 10), attn=(-2, 2)),
                Case("low-scores", 3, layers=3, heads=1, d=8, prompt=(5, 10), attn=opposed),
                Case("fractional-base", **SMALL | {"heads": 1, "d": 4}, base=2.5),
                LowerBounds(**SMALL),
                UpperBounds(**SMALL),
                Corners(32, n=(1, 4), steps=(1, 3), layers=(1, 2), d=(2, 6)),
            ],
        ),
        # A group stops at its first broken limit, so each long test has a group of its own.
        Group("long", 30, [Case("long", **LONG | {"n": 600})]),
        Group("longest", 30, [Case("longest", **LONG)]),
    ],
)
