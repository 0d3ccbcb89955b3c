from random import Random

from mljudge.problem import (
    Case,
    Group,
    Int,
    Ints,
    Largest,
    LowerBounds,
    Problem,
    Real,
    Reals,
    Size,
    Smallest,
    UpperBounds,
)

UNIT, TINY = (-1, 1), (-0.003, 0.003)
DIVIDES = ("d % heads == 0", "`d` is a multiple of `heads`")
IDENTITY = [[1, 0], [0, 1]]
SAMPLE = Case(
    "sample",
    n=2,
    m=2,
    vocab=3,
    d=2,
    heads=1,
    f=1,
    enc=1,
    dec=1,
    start=0,
    source=[2, 1],
    target=[1, 2],
    embedding=[[0, 0], [1, 0], [0, 1]],
    attn=[IDENTITY] * 8,
    w1=[1, 0, 1, 0],
    b1=0,
    w2=[1, 0, 1, 0],
    b2=0,
    gain=1,
    bias=0,
    cross=[IDENTITY] * 4,
    cross_gain=1,
    cross_bias=0,
    w_out=[[0, 0, 1], [0, 1, 0]],
)


def opposed(rng: Random, d: int) -> list[float]:
    """Wq, Wk, Wv and Wo for two blocks. Tokens near 10 get scores far below 0, and far apart."""
    ranges = [(9, 10), (-10, -9), UNIT, UNIT] * 2
    return [round(rng.uniform(*ends), 3) for ends in ranges for _ in range(d * d)]


def alternating(rng: Random, d: int, vocab: int) -> list[list[float]]:
    """Rows near 10 and near -10 in turn."""
    return [[round(rng.uniform(9.98, 10) * (-1) ** i, 3) for _ in range(vocab)] for i in range(d)]


def checkered(vocab: int, d: int) -> list[list[float]]:
    """Each token's vector is the opposite of the next one's."""
    return [[10 * (-1) ** (token + j) for j in range(d)] for token in range(vocab)]


PROBLEM = Problem(
    title="Encoder-decoder Transformer",
    topic="Transformer",
    order=360,
    inputs=[
        Size("n", 1, 14, "the length of the source", typical=(3, 8)),
        Size("m", 1, 10, "the length of the target", typical=(3, 8)),
        Size("vocab", 1, 16, "the size of the vocabulary", typical=(3, 9)),
        Size("d", 1, 8, "the width of the model", typical=(4, 6)),
        Size("heads", 1, 4, "the number of heads", typical=(2, 3), require=DIVIDES),
        Size("f", 1, 12, "the width of the feed-forward layers", typical=(3, 7)),
        Size("enc", 1, 2, "the number of encoder blocks", typical=(1, 1)),
        Size("dec", 1, 3, "the number of decoder blocks", typical=(1, 1)),
        Int("start", 0, "vocab - 1", "the start token"),
        Ints("source", "n", 0, "vocab - 1", "the source tokens"),
        Ints("target", "m", 0, "vocab - 1", "the target tokens"),
        Reals("embedding", "vocab, d", -10, 10, "a vector for each token id", typical=UNIT),
        Reals("attn", "enc + dec, 4, d, d", -10, 10, "self-attention's matrices", typical=UNIT),
        Reals("w1", "enc + dec, d, f", -10, 10, "each block's W1", typical=UNIT),
        Reals("b1", "enc + dec, f", -10, 10, "each block's b1", typical=UNIT),
        Reals("w2", "enc + dec, f, d", -10, 10, "each block's W2", typical=UNIT),
        Reals("b2", "enc + dec, d", -10, 10, "each block's b2", typical=UNIT),
        Reals("gain", "enc + dec, 2, d", -10, 10, "the LayerNorm gains", typical=(0.5, 1.5)),
        Reals("bias", "enc + dec, 2, d", -10, 10, "the LayerNorm biases", typical=UNIT),
        Reals("cross", "dec, 4, d, d", -10, 10, "cross-attention's matrices", typical=UNIT),
        Reals("cross_gain", "dec, d", -10, 10, "the gains of LNc", typical=(0.5, 1.5)),
        Reals("cross_bias", "dec, d", -10, 10, "the biases of LNc", typical=UNIT),
        Reals("w_out", "d, vocab", -10, 10, "the projection to logits", typical=UNIT),
    ],
    outputs=[
        Reals("logits", "m, vocab", doc="the logits at each target position"),
        Real("loss", doc="the mean cross-entropy"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [
                Case("random", 4),
                Case("two-encoder-blocks", 2, enc=2),
                Case("two-decoder-blocks", 2, dec=2),
            ],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-source-token", n=1),
                Case("one-target-token", m=1),
                Case("odd-width", d=5, heads=1),
                Case("square", n=4, m=4, vocab=4, d=4, heads=2, f=4),
                Case("small-variance", 2, b1=TINY, b2=TINY, gain=TINY, bias=TINY, w_out=(-9, 9)),
                Case("high-scores", 2, embedding=(9, 10), attn=(0.5, 0.7), d=6),
                Case(
                    "far-logits",
                    2,
                    d=8,
                    bias=(9, 10),
                    w_out=lambda vocab: [[10] + [-10] * (vocab - 1)] * 8,
                ),
                Case(
                    "low-scores",
                    2,
                    d=8,
                    f=2,
                    m=5,
                    vocab=9,
                    heads=1,
                    embedding=(9, 10),
                    attn=opposed,
                ),
                Case(
                    "far-apart-logits",
                    2,
                    m=4,
                    d=8,
                    f=2,
                    start=0,
                    target=[1, 2, 0, 1],
                    cross=0,
                    cross_gain=1,
                    heads=1,
                    embedding=checkered,
                    attn=0,
                    w2=0,
                    gain=(9, 10),
                    w_out=alternating,
                ),
                LowerBounds(),
                UpperBounds(),
            ],
        ),
        Group("large", 20, [Case("deep", n=(9, 13), m=9, enc=2, dec=2), Largest()]),
    ],
)
