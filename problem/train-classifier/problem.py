import math
from collections.abc import Callable
from random import Random
from typing import Any

from mljudge.problem import *

Point = tuple[float, float]
Shape = Callable[[Random, int], Point]  # A point of a class, about a unit from the origin.


def blobs(rng: Random, label: int) -> Point:
    return math.cos(2.1 * label) + rng.uniform(-0.3, 0.3), math.sin(2.1 * label) + rng.uniform(
        -0.3, 0.3
    )


def rings(rng: Random, label: int) -> Point:
    radius, angle = 0.15 + 0.65 * label + rng.uniform(-0.06, 0.06), rng.uniform(0, 2 * math.pi)
    return radius * math.cos(angle), radius * math.sin(angle)


def moons(rng: Random, label: int) -> Point:
    radius, angle, side = rng.uniform(0.93, 1.07), rng.uniform(0, math.pi), 1 - 2 * label
    return side * (radius * math.cos(angle) - 0.5), side * (radius * math.sin(angle) - 0.2)


def quadrants(rng: Random, label: int) -> Point:
    side = rng.choice([-1, 1])
    return side * rng.uniform(0.3, 1), side * (1 - 2 * label) * rng.uniform(0.3, 1)


def is_clear(point: Any, x_train: Any, y_train: list[int]) -> bool:
    """Whether one class is much nearer to a point than any other."""
    gaps = sorted((math.dist(point, other), label) for other, label in zip(x_train, y_train))
    return all(gap > 2 * gaps[0][0] for gap, label in gaps if label != gaps[0][1])


def are_clear(x_train: Any, y_train: list[int], x_test: Any) -> bool:
    return all(is_clear(point, x_train, y_train) for point in x_test)


def family(shape: Shape, scale: float = 1, centre: float = 0, classes: int = 2) -> dict[str, Any]:
    """A case's fields, for training and held-out points of one turned, scaled and moved shape."""

    def point(rng: Random, label: int, y_train: list[int]) -> list[float]:
        a, b = shape(rng, label)
        turn = sum(at * each for at, each in enumerate(y_train))
        turned = a * math.cos(turn) - b * math.sin(turn), a * math.sin(turn) + b * math.cos(turn)
        digits = 3 - math.floor(math.log10(scale))
        return [min(max(round(centre + scale * v, digits), -100.0), 100.0) for v in turned]

    def x_train(rng: Random, y_train: list[int]) -> list[list[float]]:
        return [point(rng, label, y_train) for label in y_train]

    def x_test(rng: Random, m: int, c: int, x_train: Any, y_train: list[int]) -> list[list[float]]:
        drawn = (point(rng, rng.randrange(c), y_train) for _ in range(2 * m))
        return [one for one in drawn if is_clear(one, x_train, y_train)][:m]

    return {"c": classes, "x_train": x_train, "x_test": x_test}


CLEAR = "each held-out point is over twice as near to its own class as to any other"

PROBLEM = Problem(
    title="Train a classifier",
    topic="Classical",
    order=500,
    difficulty="medium",
    builds_on=["standardize", "backprop"],
    shortcuts=[
        "sklearn.neighbors.KNeighborsClassifier",
        "sklearn.svm.SVC",
        "sklearn.neural_network.MLPClassifier",
        "sklearn.ensemble.RandomForestClassifier",
        "sklearn.tree.DecisionTreeClassifier",
    ],
    limits=Limits(cpu_seconds=4),
    inputs=[
        Size("n", 4, 200, "the number of training points", typical=(120, 160)),
        Size("m", 1, 60, "the number of held-out points", typical=(40, 50)),
        Int("c", 2, 3, "the number of classes"),
        Ints("y_train", "n", 0, "c - 1", "the class of each training point"),
        Reals("x_train", "n, 2", -100, 100, "the training points"),
        Reals("x_test", "m, 2", -100, 100, "the held-out points", require=(are_clear, CLEAR)),
    ],
    outputs=[
        Ints(
            "labels",
            "m",
            0,
            "c - 1",
            "the class of each held-out point",
            metric=Metric("accuracy", scale=(0.6, 0.95)),
        )
    ],
    groups=[
        Group(
            "sample",
            0,
            [
                Case(
                    "sample",
                    n=8,
                    m=2,
                    c=2,
                    y_train=[0, 0, 0, 0, 1, 1, 1, 1],
                    x_train=[[0, 0], [0, 1], [1, 0], [1, 1], [5, 5], [5, 6], [6, 5], [6, 6]],
                    x_test=[[5.5, 5.5], [0.5, 0.5]],
                )
            ],
        ),
        Group(
            "separable",
            20,
            [
                Case("blobs", 2, **family(blobs)),
                Case("three-blobs", 2, **family(blobs, classes=3)),
                Case("few", 2, n=4, m=1, y_train=[0, 1, 1, 0], **family(blobs)),
            ],
        ),
        Group(
            "curved",
            50,
            [
                Case("moons", 3, **family(moons)),
                Case("rings", 3, **family(rings)),
                Case("quadrants", 3, **family(quadrants)),
                Largest(2, **family(rings, classes=3)),
            ],
        ),
        Group(
            "rescaled",
            30,
            [
                Case("tiny", 2, **family(moons, 1e-5)),
                Case("far-and-close", 2, **family(quadrants, 0.001, 99)),
                Case("wide", 2, **family(rings, 130)),
            ],
        ),
    ],
)
