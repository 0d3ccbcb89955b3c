"""The inputs and tests that attention and the Transformers share."""

from collections.abc import Callable
from random import Random

from mljudge.problem import *

UNIT, TINY = (-1, 1), (-0.003, 0.003)
DIVIDES = ("d % heads == 0", "`d` is a multiple of `heads`")


def identity(d: int) -> list[list[int]]:
    return [[int(i == j) for j in range(d)] for i in range(d)]


def block_weights(blocks: str, attn: str = "each block's Wq, Wk, Wv and Wo") -> list[Reals]:
    """The weights of a stack of that many blocks."""
    return [
        Reals("attn", f"{blocks}, 4, d, d", -10, 10, attn, typical=UNIT),
        Reals("w1", f"{blocks}, d, f", -10, 10, "each block's W1", typical=UNIT),
        Reals("b1", f"{blocks}, f", -10, 10, "each block's b1", typical=UNIT),
        Reals("w2", f"{blocks}, f, d", -10, 10, "each block's W2", typical=UNIT),
        Reals("b2", f"{blocks}, d", -10, 10, "each block's b2", typical=UNIT),
        Reals("gain", f"{blocks}, 2, d", -10, 10, "the LayerNorm gains", typical=(0.5, 1.5)),
        Reals("bias", f"{blocks}, 2, d", -10, 10, "the LayerNorm biases", typical=UNIT),
    ]


def opposed(blocks: int) -> Callable[[Random, int], list[float]]:
    """Each block's Wq, Wk, Wv and Wo. Tokens near 10 get scores far below 0, and far apart."""
    ranges = [(9, 10), (-10, -9), UNIT, UNIT] * blocks
    return lambda rng, d: [round(rng.uniform(*ends), 3) for ends in ranges for _ in range(d * d)]


def far_apart_logits(**fields: object) -> Case:
    """Opposite tokens pass through blocks that only scale them, and meet large output weights."""

    def checkered(vocab: int, d: int) -> list[list[float]]:
        return [[10 * (-1) ** (token + j) for j in range(d)] for token in range(vocab)]

    def alternating(rng: Random, d: int, vocab: int) -> list[float]:
        return [round(rng.uniform(9.98, 10) * (-1) ** i, 3) for i in range(d) for _ in range(vocab)]

    weights = {"embedding": checkered, "attn": 0, "w2": 0, "gain": (9, 10), "w_out": alternating}
    return Case("far-apart-logits", 2, d=8, f=2, heads=1, **weights, **fields)
