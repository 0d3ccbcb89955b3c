"""Compare the default ICPC output validator with the binary in the problemtools wheel.

    python benchmarks/default_validator.py PATH/problemtools/support/default_validator

Exits with 1 if a verdict differs. Then it times both on outputs of 10 MB.
"""

import argparse
import math
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from mljudge.packages.icpc.default_validator import compare, parse_flags

Case = tuple[bytes, bytes, list[str]]

SPACES = [b" ", b" ", b" ", b"\n", b"\n", b"  ", b"\t", b"\r\n", b"\v", b"\f", b" \n"]
TOLERANCES = ["0", "1e-9", "1e-6", "1E-4", "0.001", ".5", "2", "-1", "0x1p-10"]
WORDS = (
    b"yes YES No impossible \xc3\xa9 \xc3\x89 \xff \xa0 \x1c a\0b a\0c \0 1\0x nan NaN -nan inf"
    b" -inf Infinity 1e999 -1e999 1e-999 1e308 -1e308 0 -0 +0 0.0 00 1 1. 1.0 .1 . - + e 1e 1e+ 1E-"
    b" 1_0 10 1,0 0x 0x. 0x1 0X1P0 0x1p 0x.8 0x.p1 0xg 0x1p9999 1f 1d0 --1 1..0 1e1.0"
    b" 9007199254740992 9007199254740993 \xd9\xa1"
).split(b" ")


def random_flags(rng: random.Random) -> list[str]:
    flags = [[flag] for flag in ("case_sensitive", "space_change_sensitive") if rng.random() < 0.3]
    for flag in "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
        if rng.random() < 0.35:
            flags.append([flag, rng.choice(TOLERANCES)])
    rng.shuffle(flags)
    return [word for flag in flags for word in flag]


def odd_token(rng: random.Random) -> bytes:
    if rng.random() < 0.5:
        return rng.choice(WORDS)
    start = rng.choice([b"", b"", b"0x", b"-0X"])
    return start + bytes(rng.choices(b"00011..eEpPx+-af_", k=rng.randint(1, 4)))


def token_pair(rng: random.Random, flags: list[str]) -> tuple[bytes, bytes]:
    """An output token and an answer token, often at the very edge of the tolerance."""
    kind = rng.random()
    if kind < 0.4:
        token = odd_token(rng)
        return rng.choice([token, token.swapcase(), odd_token(rng), b"0", b"1"]), token
    true = rng.choice([0.0, 1.0, rng.uniform(-10, 10), 10 ** rng.uniform(-12, 12)])
    rule = parse_flags(flags)
    margin = max(rule.absolute, rule.relative * abs(true), 0)
    value = true + margin * rng.choice([0, 0.5, -0.999, 1, -1, 1.001])
    value = rng.choice([value, value, math.nextafter(value, rng.choice([-math.inf, math.inf]))])
    text = rng.choice([repr(value), f"{value:.17E}", f"{value:+.30f}", f"{value:g}", value.hex()])
    return text.encode(), repr(true).encode()


def random_case(rng: random.Random) -> Case:
    flags = random_flags(rng)
    pairs = [token_pair(rng, flags) for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 3, 6]))]
    if rng.random() < 0.01:  # Long enough to be read in several chunks.
        pairs = [(b"1.5", b"1.5"), (b"word", b"word")] * rng.randint(5000, 20000) + pairs
    got, wanted = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if rng.random() < 0.08:
        got = rng.choice([got[:-1], got[1:], [*got, b"0"]])
    spaces = [rng.choice([b"", b"", b" "]), *rng.choices(SPACES, k=len(pairs) + 1)]
    changed = list(spaces)
    if rng.random() < 0.35:
        changed[rng.randrange(len(changed))] = rng.choice([b"", *SPACES])
    output, answer = (
        gaps[0] + b"".join(token + gap for token, gap in zip(tokens, gaps[1:]))
        for tokens, gaps in ((got, changed), (wanted, spaces))
    )
    return output, answer, flags


def large_cases(rng: random.Random) -> Iterator[tuple[str, Case]]:
    reals = [rng.uniform(-1, 1) for _ in range(1_000_000)]
    answer = "".join(f"{value:.7f}\n" for value in reals).encode()
    close = "".join(f"{value + 3e-7:.7f}\n" for value in reals).encode()
    digits = "".join(f"{rng.randrange(10)}\n" for _ in range(5_000_000)).encode()
    tolerance = ["float_tolerance", "1e-6"]
    yield "the same bytes", (answer, answer, [])
    yield "other whitespace", (answer.replace(b"\n", b" "), answer, [])
    yield "single digits, other whitespace", (digits.replace(b"\n", b" "), digits, [])
    yield "every number a little off", (close, answer, tolerance)
    yield "the same, whitespace checked", (close, answer, [*tolerance, "space_change_sensitive"])
    yield "the same, the last one wrong", (close[:-12] + b" 7\n", answer, tolerance)


def write(folder: Path, case: Case) -> None:
    (folder / "output").write_bytes(case[0])
    (folder / "answer").write_bytes(case[1])


def theirs(binary: str, folder: Path, flags: list[str]) -> bool:
    answer = folder / "answer"
    with open(folder / "output", "rb") as output:
        status = subprocess.run([binary, answer, answer, folder, *flags], stdin=output).returncode
    return {42: True, 43: False}[status]


def ours(folder: Path, flags: list[str]) -> bool:
    output, answer = (folder / "output").read_bytes(), (folder / "answer").read_bytes()
    return compare(output, answer, parse_flags(flags)) is None


def best_seconds(run: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--cases", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for _ in range(options.cases):
            write(folder, case := random_case(rng))
            accepted = theirs(options.binary, folder, case[2])
            if accepted == ours(folder, case[2]):
                counts["both accept" if accepted else "both reject"] += 1
            else:
                counts["differ"] += 1
                print(f"differ: {case[0][-80:]!r} {case[1][-80:]!r} {case[2]}, theirs {accepted}")
        outcomes = ("both accept", "both reject", "differ")
        print(f"{options.cases} cases:", ", ".join(f"{counts[key]} {key}" for key in outcomes))
        print(f"\n{'10 MB of output':34} {'mljudge':>9} {'problemtools':>13}")
        for title, case in large_cases(rng):
            write(folder, case)
            mine, peer = (
                partial(ours, folder, case[2]),
                partial(theirs, options.binary, folder, case[2]),
            )
            counts["differ"] += mine() != peer()
            print(f"{title:34} {best_seconds(mine):7.3f} s {best_seconds(peer):11.3f} s")
    return bool(counts["differ"])


if __name__ == "__main__":
    sys.exit(main())
