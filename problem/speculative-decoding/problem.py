from random import Random

from mljudge.problem import *


def near(rng: Random, v: int, q: list[list[float]]) -> list[list[float]]:
    """A target that moves a little of the draft's mass, so that most tokens are accepted."""
    rows = [list(row) for row in [*q, q[0]]]
    for row in rows:
        giver, taker = rng.randrange(v), rng.randrange(v)
        moved = round(row[giver] * rng.random(), 3)
        row[giver] = round(row[giver] - moved, 3)
        row[taker] = round(row[taker] + moved, 3)
    return rows


def same(q: list[list[float]]) -> list[list[float]]:
    return [*q, q[0][::-1]]


def slightly_off(q: list[list[float]], draft: list[int]) -> list[list[float]]:
    """The target differs so little that the residual is tiny."""
    rows = [list(row) for row in [*q, q[0]]]
    for row, token in zip(rows, draft):
        row[token] = round(row[token] - 3e-7, 7)
        row[token - 1] = round(row[token - 1] + 1e-7, 7)
        row[token - 2] = round(row[token - 2] + 2e-7, 7)
    return rows


def drafted(rng: Random, v: int, q: list[list[float]]) -> list[int]:
    return [rng.choices(range(v), row)[0] for row in q]


def is_possible(q: list[list[float]], draft: list[int]) -> bool:
    return all(row[token] > 0 for row, token in zip(q, draft))


POSSIBLE = "the draft model gives each drafted token a probability above 0"
SAMPLE = Case(
    "sample",
    k=2,
    v=3,
    q=[[0.5, 0.25, 0.25], [0.1, 0.8, 0.1]],
    draft=[0, 1],
    p=[[0.4, 0.3, 0.3], [0.2, 0.4, 0.4], [1, 0, 0]],
    u=[0.7, 0.6],
    r=0.3,
)

PROBLEM = Problem(
    title="Speculative decoding",
    topic="Text",
    order=710,
    difficulty="medium",
    builds_on=["top-p-sampling"],
    inputs=[
        Size("k", 1, 10, "the number of drafted tokens"),
        Size("v", 1, 30, "the size of the vocabulary", typical=(4, 9)),
        Probabilities("q", "k, v", "the draft model's probabilities at each position"),
        Ints("draft", "k", 0, "v - 1", "the drafted tokens", require=(is_possible, POSSIBLE)),
        Probabilities("p", "k + 1, v", "the target model's, and one position further"),
        Reals("u", "k", 0, 0.99999999, "the draws that accept or reject"),
        Real("r", 0, 0.999999, "the draw for the last token"),
    ],
    outputs=[
        Int("accepted", doc="how many drafted tokens are accepted"),
        Ints("tokens", "accepted + 1", doc="those tokens and the last"),
        Reals("probs", "v", doc="the probabilities that the last was drawn from"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic", 40, [Case("random", 5, draft=drafted), Case("near", 5, draft=drafted, p=near)]
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("same-models", 2, draft=drafted, p=same),
                Case("tiny-residual", 2, draft=drafted, p=slightly_off, u=0.99999999),
                Case("zero-draws", 2, draft=drafted, u=0.0, r=0.0),
                Case(
                    "zero-at-a-zero",
                    k=1,
                    v=3,
                    q=[0.5, 0.5, 0],
                    draft=[0],
                    p=[0, 0.25, 0.75, 1, 0, 0],
                    u=0,
                    r=0,
                ),
                LowerBounds(2, k=1),
                UpperBounds(2, k=1),
                Corners(12),
            ],
        ),
        Group("large", 20, [Largest(2, draft=drafted, p=near)]),
    ],
)
