from random import Random

from mljudge.problem import *

ALPHABET = "abcdefghijklmnopqrstuvwxyz "
# The commonest first. Several are parts of others.
WORDS = ["the", "a", "cat", "at", "then", "cats", "dog", "do", "sat", "he", "quiz", "fox"]


def have_words(documents: list[str]) -> bool:
    return all(map(str.strip, documents))


def sentence(rng: Random, longest: int) -> str:
    weights = [1 / rank for rank in range(2, len(WORDS) + 2)]
    return " ".join(rng.choices(WORDS, weights, k=rng.randint(1, longest)))


def sentences(rng: Random, n: int) -> list[str]:
    return [sentence(rng, 12) for _ in range(n)]


def question(rng: Random) -> str:
    return sentence(rng, 6)


def loosely_spaced(rng: Random, n: int) -> list[str]:
    return [f" {text} ".replace(" ", " " * rng.randint(1, 3)) for text in sentences(rng, n)]


def all_with_the(rng: Random, n: int) -> list[str]:
    return [f"{text} the" for text in sentences(rng, n)]


def one_long(rng: Random, n: int) -> list[str]:
    return ["a " * 100, *rng.choices(WORDS, k=n - 1)]


def long_documents(rng: Random, n: int) -> list[str]:
    return [sentence(rng, 100)[:200] for _ in range(n)]


TEXTS = {"documents": sentences, "query": question}
SAMPLE = Case(
    "sample", n=3, k1=1, b=0.5, documents=["cat sat cat", "a dog", "cat"], query="cat fox"
)

PROBLEM = Problem(
    title="BM25",
    topic="Classical",
    order=490,
    difficulty="easy",
    shortcuts=["rank_bm25.BM25Okapi", "bm25s.BM25"],
    inputs=[
        Size("n", 1, 30, "the number of documents", typical=(4, 9)),
        Real("k1", 0, 3, "how slowly repeats stop counting", typical=(0.8, 2)),
        Real("b", 0, 1, "how much length matters", typical=(0.3, 0.9)),
        Tokens(
            "documents",
            "n",
            1,
            200,
            "the documents",
            alphabet=ALPHABET,
            require=(have_words, "every document has a word"),
        ),
        Text("query", 1, 60, "the query", alphabet=ALPHABET),
    ],
    outputs=[Reals("scores", "n", doc="each document's score")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("random", 6, **TEXTS), Case("usual", k1=1.2, b=0.75, **TEXTS)]),
        Group(
            "edge",
            40,
            [
                Smallest(documents="a", query="a"),
                Case("unknown-words", documents=sentences, query="bird ca hen"),
                Case("no-words", documents=sentences, query=" "),
                Case("repeated-words", 2, documents=sentences, query="cat the cat a cat"),
                Case("in-every-document", 2, documents=all_with_the, query="the dog"),
                Case("equal-documents", documents="the cat the", query="cat the"),
                Case("extra-spaces", 2, documents=loosely_spaced, query=" the  cat a "),
                Case("one-long-document", n=30, b=1.0, documents=one_long, query="a cat"),
                LowerBounds(2, **TEXTS),
                UpperBounds(**TEXTS),
                Corners(12, **TEXTS),
            ],
        ),
        Group(
            "large",
            20,
            [
                Largest(documents=long_documents, query=" ".join(WORDS).ljust(60)),
                Largest(documents=one_long, query="a " * 30),
            ],
        ),
    ],
)
