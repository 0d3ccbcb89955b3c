from random import Random

from mljudge.problem import *


def learned(rng: Random, m: int) -> list[list[str]]:
    """Merges as training gives them: each joins tokens that exist by then."""
    tokens = list("ab c")
    merges: list[list[str]] = []
    while len(merges) < m:
        pair = [rng.choice(tokens[: rng.choice([4, 8, 99])]) for _ in range(2)]
        if pair not in merges and len("".join(pair)) <= 8:
            merges.append(pair)
            tokens.append("".join(pair))
    return merges


def shuffled(rng: Random, m: int) -> list[list[str]]:
    """A merge may then become possible only after one that ranks below it."""
    return rng.sample(learned(rng, m), m)


def repeated(rng: Random, m: int) -> list[list[str]]:
    return [rng.choices("ab", k=2) for _ in range(m)]


def from_merges(rng: Random, merges: list[list[str]]) -> str:
    return "".join(map("".join, rng.choices(merges, k=25)))


def first_merge(merges: list[list[str]]) -> str:
    return "".join(merges[0])


def long_text(rng: Random, merges: list[list[str]]) -> str:
    return "".join(map("".join, rng.choices(merges, k=200)))[:400]


ALPHABET = "abcdefghijklmnopqrstuvwxyz "
DOUBLING = [["a", "a"], ["aa", "aa"], ["aaaa", "aaaa"], ["aaaaaaaa", "a"]]
SAMPLE = Case("sample", m=3, merges=[["b", "c"], ["a", "b"], ["a", "bc"]], text="abc ab")

PROBLEM = Problem(
    title="Encoding with byte pairs",
    topic="Text",
    order=680,
    difficulty="medium",
    builds_on=["bpe-train"],
    shortcuts=["tokenizers.models.BPE", "tiktoken.Encoding"],
    inputs=[
        Size("m", 1, 40, "the number of merges", typical=(8, 20)),
        Tokens("merges", "m, 2", 1, 8, "the pairs, the best ranked first", alphabet=ALPHABET),
        Text("text", 1, 400, "the text", alphabet=ALPHABET, typical=(10, 60)),
    ],
    outputs=[Tokens("tokens", OPEN, doc="the text's tokens")],
    groups=[
        Group("sample", 0, [SAMPLE]),
        Group("basic", 40, [Case("learned", 8, merges=learned, text=from_merges)]),
        Group(
            "edge",
            40,
            [
                Case("shuffled", 5, merges=shuffled, text=from_merges),
                Case("listed-twice", 4, m=6, merges=repeated, text=from_merges),
                Case("one-letter", m=4, merges=DOUBLING, text="a" * 27),
                Case("odd-run", m=1, merges=["a", "a"], text="aaa aaaaa"),
                Case("spaces", m=2, merges=[[" ", " "], ["  ", "a"]], text="   a  a "),
                Case("across-an-edge", m=2, merges=[["a", "b"], ["b", "c"]], text="abcbc"),
                Case("one-character", merges=learned, text="a"),
                Case("one-merge-long", 2, merges=learned, text=first_merge),
                Case("down-to-one-token", m=4, merges=DOUBLING, text="a" * 9),
                Case("nothing-applies"),
                Corners(3),
            ],
        ),
        Group("large", 20, [Largest(2, merges=learned, text=long_text)]),
    ],
)
