from random import Random

from mljudge.problem import *


def has_every_class(classes: int, y: list[int]) -> bool:
    return len(set(y)) == classes


def every_class(rng: Random, n: int, classes: int) -> list[int]:
    return rng.sample([*range(classes), *rng.choices(range(classes), k=n - classes)], n)


def sparse(rng: Random, n: int, d: int) -> list[int]:
    return [rng.choice([0, 0, 0, rng.randint(1, 1000)]) for _ in range(n * d)]


SAMPLE = Case(
    "sample",
    classes=2,
    n=3,
    m=1,
    d=2,
    alpha=1,
    x=[[2, 0], [0, 0], [0, 2]],
    y=[0, 0, 1],
    queries=[[1, 0]],
)

PROBLEM = Problem(
    title="Naive Bayes",
    topic="Classical",
    order=460,
    difficulty="medium",
    builds_on=["softmax-cross-entropy"],
    shortcuts=["sklearn.naive_bayes.MultinomialNB"],
    inputs=[
        Size("classes", 1, 5, "the number of classes", typical=(2, 4)),
        Size("n", "classes", 30, "the number of training documents", typical=(7, 13)),
        Size("m", 1, 8, "the number of documents to classify", typical=(2, 5)),
        Size("d", 1, 10, "the number of words in the vocabulary", typical=(3, 7)),
        Real("alpha", 0.001, 10, "the smoothing", typical=(0.2, 2)),
        Ints("x", "n, d", 0, 1000, "each training document's word counts", typical=(0, 4)),
        Ints(
            "y",
            "n",
            0,
            "classes - 1",
            "their classes",
            require=(has_every_class, "every class has a training document"),
        ),
        Ints("queries", "m, d", 0, 1000, "the other documents' word counts", typical=(0, 4)),
    ],
    outputs=[Reals("log_posterior", "m, classes", doc="each class's log probability")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 5), Case("laplace", 2, alpha=1.0)]),
        Group(
            "edge",
            40,
            [
                Smallest(),
                Case("one-word", d=1),
                Case("one-document-each", classes=3, n=3, y=every_class),
                Case("empty-queries", queries=0),
                Case("empty-documents", x=0),
                Case("unseen-words", 3, n=5, alpha=0.001, x=sparse, y=every_class),
                Case("long-queries", 3, queries=(500, 1000)),
                LowerBounds(),
                UpperBounds(),
                Corners(16, y=every_class),
            ],
        ),
        Group("large", 20, [Largest(2)]),
    ],
)
