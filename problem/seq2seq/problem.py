from library_calls import RECURRENCE
from mljudge.problem import *

SAMPLE = Case(
    "sample",
    n=2,
    v=3,
    d=1,
    m=1,
    limit=4,
    bos=0,
    eos=2,
    source=[1, 0],
    embedding=[1, -1, 0],
    enc_wx=1,
    enc_wh=0.5,
    enc_b=0,
    dec_wx=1,
    dec_wh=0.5,
    dec_wc=-1,
    dec_b=0,
    wy=[0, 2, -2],
    by=0,
)


def favouring(name: str, count: int, bonus: float, **fields: int) -> Case:
    """The end token's bias decides how soon decoding stops."""
    return Case(
        name, count, by=lambda v, eos: [bonus * (k == eos) + 0.0 for k in range(v)], **fields
    )


PROBLEM = Problem(
    title="Sequence to sequence",
    topic="Recurrent",
    order=280,
    difficulty="medium",
    builds_on=["rnn"],
    shortcuts=RECURRENCE,
    inputs=[
        Size("n", 1, 30, "the source length"),
        Size("v", 2, 16, "the vocabulary size", typical=(4, 9)),
        Size("d", 1, 8, "the embedding width", typical=(2, 5)),
        Size("m", 1, 10, "the state width", typical=(2, 6)),
        Size("limit", 1, 25, "the most tokens to emit", typical=(4, 12)),
        Int("bos", 0, "v - 1", "the start token"),
        Int("eos", 0, "v - 1", "the end token"),
        Ints("source", "n", 0, "v - 1", "the source tokens"),
        Reals("embedding", "v, d", -5, 5, "each token's vector", typical=(-1.5, 1.5)),
        Reals("enc_wx", "m, d", -5, 5, "the encoder's input weights", typical=(-0.7, 0.7)),
        Reals("enc_wh", "m, m", -2, 2, "the encoder's recurrent weights", typical=(-0.6, 0.6)),
        Reals("enc_b", "m", -5, 5, "the encoder's bias", typical=(-0.3, 0.3)),
        Reals("dec_wx", "m, d", -5, 5, "the decoder's input weights", typical=(-1, 1)),
        Reals("dec_wh", "m, m", -2, 2, "the decoder's recurrent weights", typical=(-0.6, 0.6)),
        Reals("dec_wc", "m, m", -2, 2, "the decoder's context weights", typical=(-0.6, 0.6)),
        Reals("dec_b", "m", -5, 5, "the decoder's bias", typical=(-0.3, 0.3)),
        Reals("wy", "v, m", -10, 10, "the output weights", typical=(-2, 2)),
        Reals("by", "v", -50, 50, "the output's bias", typical=(-0.5, 0.5)),
    ],
    outputs=[
        Reals("context", "m", doc="the encoder's last state"),
        Reals("state", "m", doc="the decoder's last state"),
        Int("emitted", doc="the number of tokens emitted"),
        Ints("tokens", OPEN, doc="the tokens emitted"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 7), favouring("ends-early", 4, 1)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-source-token", n=1),
                Case("one-step", limit=1),
                favouring("ends-at-once", 2, 50),
                favouring("never-ends", 2, -50),
                Case("starts-with-end-token", 2, bos=1, eos=1),
                Case("source-holds-end-token", n=4, eos=2, source=[1, 2, 0, 3]),
                Case("tie", v=4, eos=3, wy=0, by=[-2, -1, -1, -1]),
                Case("tie-with-end-token", v=5, eos=1, wy=0, by=[0, 3, 0, 3, 1]),
                LowerBounds(),
                UpperBounds(),
                Corners(36),
            ],
        ),
        Group("large", 20, [Largest(2), favouring("longest", 1, -50, n=30, v=16, m=10, limit=25)]),
    ],
)
