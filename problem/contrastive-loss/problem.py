from random import Random

from mljudge.problem import *


def alike(rng: Random, images: list[list[float]]) -> list[float]:
    return [round(2 * value + rng.uniform(-0.5, 0.5), 3) for row in images for value in row]


def opposite(images: list[list[float]]) -> list[float]:
    return [0 - value for row in images for value in row]


def one_zero_row(rng: Random, n: int, d: int) -> list[float]:
    return [rng.randint(-200, 200) / 100 * bool(i) + 0.0 for i in range(n) for _ in range(d)]


SAMPLE = Case("sample", n=2, d=2, temperature=0.2, images=[[2, 0], [0, 1]], texts=[[3, 4], [0, 5]])

PROBLEM = Problem(
    title="The contrastive loss",
    topic="Generative",
    order=750,
    difficulty="medium",
    builds_on=["softmax-cross-entropy"],
    shortcuts=["open_clip.loss.ClipLoss"],
    inputs=[
        Size("n", 1, 20, "the number of pairs", typical=(3, 7)),
        Size("d", 1, 16, "the size of an embedding"),
        Real("temperature", 0.001, 10, "the temperature", typical=(0.05, 0.7)),
        Reals("images", "n, d", -1000, 1000, "the images' embeddings", typical=(-2, 2)),
        Reals("texts", "n, d", -1000, 1000, "their captions' embeddings", typical=(-2, 2)),
    ],
    outputs=[
        Reals("logits", "n, n", doc="each image's score for each caption"),
        Real("loss", doc="the loss"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group(
            "basic",
            40,
            [Case("random", 5), Case("trained", 2, texts=alike), Case("square", n=4, d=4)],
        ),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-pair", n=1),
                Case("zero-embedding", 2, images=one_zero_row),
                Case("collapsed", images=1.0, texts=3.0),
                Case("tiny", 2, images=(-1e-9, 1e-9)),
                Case("under-the-floor", texts=(-3e-13, 3e-13)),
                Case("cold", 2, temperature=0.001, texts=opposite),
                Case("cold-and-right", temperature=0.001, texts=alike),
                LowerBounds(),
                UpperBounds(),
                Corners(16),
            ],
        ),
        Group("large", 20, [Largest(2)]),
    ],
)
