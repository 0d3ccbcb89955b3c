from random import Random

from mljudge.problem import *


def few_scores(rng: Random, n: int, classes: int) -> list[float]:
    return [rng.randint(0, 2) / 2 for _ in range(n * classes)]


def perfect(classes: int, y: list[int]) -> list[float]:
    return [float(label == c) for label in y for c in range(classes)]


def always_wrong(classes: int, y: list[int]) -> list[float]:
    return [-score for score in perfect(classes, y)]


def last_never_wins(rng: Random, n: int, classes: int) -> list[float]:
    return [rng.randint(0, 99) - 100.0 * (c == classes - 1) for c in [*range(classes)] * n]


SAMPLE = Case("sample", n=4, classes=2, y=[0, 0, 1, 1], scores=[[9, 1], [4, 6], [4, 6], [2, 8]])

PROBLEM = Problem(
    title="Classification metrics",
    topic="Classical",
    order=480,
    difficulty="medium",
    builds_on=["logistic-regression"],
    shortcuts=[
        "sklearn.metrics.precision_score",
        "sklearn.metrics.recall_score",
        "sklearn.metrics.f1_score",
        "sklearn.metrics.precision_recall_fscore_support",
        "sklearn.metrics.classification_report",
        "sklearn.metrics.roc_auc_score",
        "sklearn.metrics.roc_curve",
    ],
    inputs=[
        Size("n", 1, 40, "the number of examples", typical=(10, 18)),
        Size("classes", 2, 5, "the number of classes", typical=(2, 4)),
        Ints("y", "n", 0, "classes - 1", "the true classes"),
        Reals("scores", "n, classes", -100, 100, "the model's scores", typical=(-3, 3)),
    ],
    outputs=[
        Reals("precision", "classes", doc="each class's precision"),
        Reals("recall", "classes", doc="each class's recall"),
        Reals("f1", "classes", doc="each class's F1"),
        Real("macro_f1", doc="their mean"),
        Real("micro_f1", doc="the F1 of the summed counts"),
        Reals("auc", "classes", doc="each class's area under the ROC curve"),
    ],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 5), Case("binary", 2, classes=2)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("perfect", scores=perfect),
                Case("always-wrong", scores=always_wrong),
                Case("tied-scores", 3, scores=few_scores),
                Case("all-tied", scores=0.25),
                Case("one-true-class", y=1),
                Case("never-predicted", scores=last_never_wins),
                Case("empty-class", 2, classes=4, y=(0, 2), scores=last_never_wins),
                Case("nearly-tied", scores=(99.9999999, 100)),
                Case("tiny", scores=(-1e-12, 1e-12)),
                LowerBounds(),
                UpperBounds(),
                Corners(12, n=(1, 12)),
            ],
        ),
        Group("large", 20, [Largest(2)]),
    ],
)
