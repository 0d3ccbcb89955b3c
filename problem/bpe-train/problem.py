from random import Random

from mljudge.problem import *

WORDS = "the then there other low lower lowest new newer wide widest a an and hand"


def sentence(rng: Random) -> str:
    return " ".join(rng.choices(WORDS.split(), k=rng.randint(8, 30)))


def two_letters(rng: Random) -> str:
    return "".join(rng.choices("ab", k=rng.randint(10, 60)))


def runs(rng: Random) -> str:
    """Runs of one letter, in which a pair overlaps itself."""
    return "".join(
        letter * rng.randint(1, 7) for letter in rng.choices("xyz ", k=rng.randint(4, 9))
    )


def tied(rng: Random) -> str:
    """Every pair is about as common as any other."""
    return "".join(rng.sample("zyxwcba ", 6)) * rng.randint(2, 4)


def long_text(rng: Random) -> str:
    return " ".join(rng.choices(WORDS.split(), k=400))[:500]


PROBLEM = Problem(
    title="Training a byte-pair tokenizer",
    topic="Text",
    order=670,
    difficulty="medium",
    shortcuts=["tokenizers.trainers.BpeTrainer", "sentencepiece.SentencePieceTrainer.train"],
    inputs=[
        Int("steps", 0, 60, "the most merges to make", typical=(3, 12)),
        Text("text", 1, 500, "the text", alphabet="abcdefghijklmnopqrstuvwxyz ", typical=(20, 90)),
    ],
    outputs=[
        Tokens("merges", f"{OPEN}, 2", doc="the pairs merged, in order"),
        Tokens("tokens", OPEN, doc="the text's tokens at the end"),
    ],
    groups=[
        Group("sample", 0, [Case("sample", steps=5, text="aaab aab")]),
        Group(
            "basic",
            40,
            [Case("sentence", 5, text=sentence), Case("two-letters", 3, text=two_letters)],
        ),
        Group(
            "edge",
            40,
            [
                Case("runs", 4, text=runs),
                Case("tied", 3, text=tied),
                Case("one-letter", text="a" * 13),
                Case("one-character", text="a"),
                Case("one-pair", text="aa"),
                Case("three-alike", text="aaa"),
                Case("spaces", text="  a  a   "),
                Case("no-repeat", text="abcdefg"),
                Case("no-steps", steps=0, text=sentence),
                Case("runs-out", 2, steps=60, text=sentence),
                LowerBounds(),
                UpperBounds(),
                Corners(4),
            ],
        ),
        Group("large", 20, [Case("long", 2, steps=60, text=long_text)]),
    ],
)
