from random import Random

from attention_cases import UNIT
from mljudge.problem import *


def tied(name: str, columns: list[list[int]], top_k: int) -> Case:
    """Whole numbers, whose logits tie exactly. Each expert scales the same features differently."""
    experts = len(columns)
    return Case(
        name,
        batch=2,
        n=2,
        d=2,
        hidden=1,
        experts=experts,
        top_k=top_k,
        x=[[1, 0], [0, 1], [1, 1], [2, -1]],
        router=[list(row) for row in zip(*columns)],
        w1=1.0,
        w2=list(range(-experts, experts)),
    )


def one_favourite(rng: Random, d: int, experts: int) -> list[float]:
    return [round(rng.random() + 3 * (e == 1), 3) for _ in range(d) for e in range(experts)]


SAMPLE = Case(
    "sample",
    batch=1,
    n=2,
    d=1,
    hidden=1,
    experts=3,
    top_k=2,
    x=[1, -1],
    router=[1, 0, 0],
    w1=[1, -1, -1],
    w2=[2, 4, 6],
)

PROBLEM = Problem(
    title="Mixture of experts",
    topic="LLM",
    order=630,
    difficulty="medium",
    builds_on=["softmax-cross-entropy", "transformer-block"],
    inputs=[
        Size("batch", 1, 3, "the number of sequences", typical=(2, 2)),
        Size("n", 1, 6, "the number of tokens in a sequence", typical=(3, 4)),
        Size("d", 1, 6, "the width of a token", typical=(2, 4)),
        Size("hidden", 1, 6, "the width of an expert's hidden layer", typical=(2, 3)),
        Size("experts", 1, 10, "the number of experts", typical=(4, 6)),
        Size("top_k", 1, "experts", "the number of experts for each token", typical=(2, 3)),
        Reals("x", "batch, n, d", -20, 20, "the tokens", typical=(-2, 2)),
        Reals("router", "d, experts", -20, 20, "the router's weights", typical=UNIT),
        Reals("w1", "experts, d, hidden", -10, 10, "each expert's first matrix", typical=UNIT),
        Reals("w2", "experts, hidden, d", -10, 10, "each expert's second matrix", typical=UNIT),
    ],
    outputs=[
        Ints("chosen", "batch, n, top_k", doc="each token's experts, the best first"),
        Reals("y", "batch, n, d", doc="the layer's output"),
        Real("loss", doc="the balance loss"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 6), Case("square", d=3, hidden=3, experts=3)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-expert-each", 2, top_k=1),
                Case("all-experts", experts=4, top_k=4),
                Case("idle-experts", top_k=1, x=(0.5, 2), router=one_favourite),
                Case("untrained-router", 2, router=0.0),
                tied("ties", [[0, 1], [1, 0], [1, 1], [1, 0], [0, 1]], 2),
                tied("many-ties", [[e % 2, e % 3] for e in range(10)], 4),
                Case("underflow", 2, d=6, top_k=3, x=(-20, 20), router=(-20, 20)),
                LowerBounds(),
                UpperBounds(),
                Corners(24),
            ],
        ),
        Group("large", 20, [Largest(top_k=3)]),
    ],
)
