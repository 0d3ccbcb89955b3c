from random import Random

from mljudge.problem import (
    Case,
    Group,
    Ints,
    Largest,
    LowerBounds,
    Problem,
    Reals,
    Size,
    Smallest,
    UpperBounds,
)

UNIT, TINY = (-1, 1), (-0.003, 0.003)
DIVIDES = ("d % heads == 0", "`d` is a multiple of `heads`")
IDENTITY = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
SAMPLE = Case(
    "sample",
    n=2,
    vocab=2,
    d=3,
    heads=1,
    f=1,
    layers=1,
    tokens=[1, 0],
    embedding=[[0, 1, 0], [1, 0, 0]],
    positions=[[0, 0, 0], [0, 0, 1]],
    attn=[IDENTITY] * 4,
    w1=[1, 0, 0],
    b1=[0],
    w2=[0, 1, 0],
    b2=0,
    gain=1,
    bias=0,
    w_out=[[1, 0], [0, 0], [0, 1]],
)


def opposed(rng: Random, d: int) -> list[float]:
    """Wq, Wk, Wv and Wo for one block. Tokens near 10 get scores far below 0, and far apart."""
    ranges = [(9, 10), (-10, -9), UNIT, UNIT]
    return [round(rng.uniform(*ends), 3) for ends in ranges for _ in range(d * d)]


def alternating(rng: Random, d: int, vocab: int) -> list[list[float]]:
    """Rows near 10 and near -10 in turn."""
    return [[round(rng.uniform(9.98, 10) * (-1) ** i, 3) for _ in range(vocab)] for i in range(d)]


def checkered(vocab: int, d: int) -> list[list[float]]:
    """Each token's vector is the opposite of the next one's."""
    return [[10 * (-1) ** (token + j) for j in range(d)] for token in range(vocab)]


PROBLEM = Problem(
    title="Language model",
    topic="Transformer",
    order=350,
    inputs=[
        Size("n", 1, 16, "the number of tokens", typical=(3, 8)),
        Size("vocab", 1, 24, "the size of the vocabulary", typical=(3, 9)),
        Size("d", 1, 12, "the width of the model", typical=(4, 6)),
        Size("heads", 1, 4, "the number of heads", typical=(2, 3), require=DIVIDES),
        Size("f", 1, 20, "the width of the feed-forward layers", typical=(5, 9)),
        Size("layers", 1, 3, "the number of blocks"),
        Ints("tokens", "n", 0, "vocab - 1", "the text"),
        Reals("embedding", "vocab, d", -10, 10, "a vector for each token id", typical=UNIT),
        Reals("positions", "n, d", -10, 10, "a vector for each position", typical=UNIT),
        Reals("attn", "layers, 4, d, d", -10, 10, "each block's Wq, Wk, Wv and Wo", typical=UNIT),
        Reals("w1", "layers, d, f", -10, 10, "each block's W1", typical=UNIT),
        Reals("b1", "layers, f", -10, 10, "each block's b1", typical=UNIT),
        Reals("w2", "layers, f, d", -10, 10, "each block's W2", typical=UNIT),
        Reals("b2", "layers, d", -10, 10, "each block's b2", typical=UNIT),
        Reals("gain", "layers, 2, d", -10, 10, "the LayerNorm gains", typical=(0.5, 1.5)),
        Reals("bias", "layers, 2, d", -10, 10, "the LayerNorm biases", typical=UNIT),
        Reals("w_out", "d, vocab", -10, 10, "the projection to logits", typical=UNIT),
    ],
    outputs=[Reals("p", "n, vocab", doc="the next-token probabilities at each position")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("one-block", 3, layers=1), Case("random", 5)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-token", n=1),
                Case("one-head", heads=1),
                Case("repeated-token", tokens=1),
                Case("square", n=4, vocab=4, d=4, heads=2, f=4),
                Case("small-variance", 2, layers=1, embedding=TINY, positions=TINY),
                Case("high-scores", 2, layers=1, embedding=(9.9, 10), positions=TINY, attn=(1, 2)),
                Case("high-logits", 2, d=9, layers=1, bias=(9.9, 10), w_out=(9.95, 10)),
                Case(
                    "low-scores",
                    2,
                    layers=1,
                    d=12,
                    f=2,
                    n=5,
                    heads=1,
                    embedding=(9, 10),
                    attn=opposed,
                ),
                Case(
                    "far-apart-logits",
                    2,
                    n=4,
                    d=8,
                    f=2,
                    layers=1,
                    tokens=[0, 1, 2, 0],
                    heads=1,
                    embedding=checkered,
                    attn=0,
                    w2=0,
                    gain=(9, 10),
                    w_out=alternating,
                ),
                LowerBounds(layers=1),
                UpperBounds(layers=1),
            ],
        ),
        Group("large", 20, [Case("long", n=(11, 15), vocab=(17, 23), d=8), Largest()]),
    ],
)
