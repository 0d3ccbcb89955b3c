import math
from itertools import accumulate
from random import Random
from typing import Any

from mljudge.problem import *


def is_clear(temperature: float, k: int, p: float, logits: Any, u: list[float]) -> bool:
    """Whether no running sum lies so near to p or to a draw that rounding could decide."""
    for row, draw in zip(logits, u):
        best = sorted(range(len(row)), key=lambda j: -row[j])[:k]
        weights = {j: math.exp((row[j] - row[best[0]]) / temperature) for j in best}
        shares = [total / sum(weights.values()) for total in accumulate(weights.values())]
        count = next((at for at, share in enumerate(shares, 1) if share >= p), k)
        sums = list(accumulate(weights[j] for j in sorted(best[:count])))
        gaps = [share - p for share in shares if p < 1] + [s / sums[-1] - draw for s in sums]
        if min(map(abs, gaps)) < 1e-9:
            return False
    return True


def few_values(rng: Random, n: int, v: int) -> list[float]:
    return rng.choices([-1.0, 0.5, 2.0], k=n * v)


def rows_far_apart(rng: Random, n: int, v: int) -> list[float]:
    return [round(99 * (-1) ** i + rng.uniform(-0.1, 0.1), 3) for i in range(n) for _ in range(v)]


CLEAR = "no sum of probabilities is within $10^{-9}$ of a draw, or of a `p` under 1"
SAMPLE = Case("sample", n=1, v=4, temperature=1, k=3, p=0.6, logits=[[2, 0, 2, 2]], u=[0.7])

PROBLEM = Problem(
    title="Top-k and top-p sampling",
    topic="Text",
    order=690,
    difficulty="medium",
    builds_on=["softmax-cross-entropy"],
    shortcuts=["transformers.TopPLogitsWarper", "transformers.TopKLogitsWarper"],
    inputs=[
        Size("n", 1, 12, "the number of sequences"),
        Size("v", 1, 40, "the size of the vocabulary", typical=(7, 14)),
        Real("temperature", 0.05, 10, "the temperature", typical=(0.5, 2)),
        Int("k", 1, "v", "how many tokens top-k keeps", typical=(3, 7)),
        Real("p", 0.001, 1, "the mass that top-p keeps", typical=(0.5, 0.95)),
        Reals("logits", "n, v", -100, 100, "each sequence's scores", typical=(-2, 2)),
        Reals(
            "u",
            "n",
            1e-6,
            0.999999,
            "each sequence's draw",
            typical=(0.01, 0.99),
            require=(is_clear, CLEAR),
        ),
    ],
    outputs=[
        Reals("probs", "n, v", doc="the probabilities that are drawn from"),
        Ints("tokens", "n", doc="the token drawn for each sequence"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [Case("random", 6), Case("no-filter", v=6, k=6, p=1), Case("top-k-only", p=1)],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("greedy", k=1),
                Case("ties", 3, logits=few_values),
                Case("uniform", logits=3.0),
                Case("cold", 2, temperature=0.05, logits=(99.8, 100)),
                Case("far-apart", logits=(-100, 100), temperature=0.1),
                Case("rows-far-apart", 2, n=3, temperature=0.1, logits=rows_far_apart),
                LowerBounds(),
                UpperBounds(),
                Corners(22),
            ],
        ),
        Group("large", 20, [Largest(2, k=(20, 39))]),
    ],
)
