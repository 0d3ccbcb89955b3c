"""Time every command, on usual inputs and on large ones.

    python benchmarks/commands.py [--rounds N] [--icpc PACKAGE SUBMISSION] [WORD ...]

With words, only the rows that contain one of them are timed. benchmarks/run.py compares
`judge run` with other judges, and benchmarks/server.py times the pages.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import Command, clean_environment, medians

JUDGE = str(Path(sys.executable).with_name("judge"))
EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
IMPORTS = "import bisect, collections, dataclasses, decimal, fractions, functools, heapq, "
IMPORTS += "itertools, json, logging, random, re, statistics, string, typing, numpy.linalg\n"
MATRIX_PROBLEMS = {"conv2d": "kernel", "language-model": "mask", "flash-attention": "rescaled"}


def printed(*words: str) -> str:
    return subprocess.run([JUDGE, *words], capture_output=True, text=True).stdout


def rows() -> list[tuple[str, str]]:
    """Write the files that the commands need; return each command and what it must print."""
    for name in "submission.py", "wrong.py":
        shutil.copy(EXAMPLES / name, name)
    Path("imports.py").write_text(IMPORTS + Path("submission.py").read_text())
    Path("1.in").write_text("1 2 3\n")
    Path("1.out").write_text("-1.2247 0 1.2247\n")
    printed("gen", "conv2d", "--count", "250", "--seed", "1", "--out", "conv2d-250")
    found = [
        ("--version", ""),
        ("list", "dqn"),
        ("show language-model", "Sample"),
        ("start language-model -l java", "solve"),
        ("check 1.in 1.out", "Accepted"),
        ("doctor", ""),
        ("new out", ""),
        ("run submission.py", "Accepted"),
        ("run submission.py --report out", "Accepted"),
        ("run wrong.py", "Why:"),
        ("run imports.py", "Accepted"),
    ]
    for slug, word in MATRIX_PROBLEMS.items():
        for name in "solution", first_mistake(slug, word):
            Path(f"{slug}-{name}.py").write_text(printed("show", slug, "--program", name))
            proof = "Accepted" if name == "solution" else "Why:"
            found.append((f"run {slug}-{name}.py -p {slug}", proof))
    return [
        *found,
        ("run conv2d-solution.py -p conv2d --tests conv2d-250", "Accepted"),
        ("stress wrong.py --seed 1", "Why:"),
        *((f"gen --count {count} --seed 1 --out out", "") for count in (100, 1000)),
        *((f"gen language-model --count {count} --seed 1 --out out", "") for count in (25, 250)),
        *((f"validate {slug}", "is sound") for slug in ("layernorm", *MATRIX_PROBLEMS)),
        ("validate --all", "dqn is sound"),
        *(
            (f"export layernorm --format {name} --out out", "")
            for name in ("kattis", "icpc-2025", "domjudge", "dmoj", "gradescope")
        ),
        *((f"export {slug} --format kattis --out out", "") for slug in MATRIX_PROBLEMS),
    ]


def first_mistake(slug: str, word: str) -> str:
    from mljudge.packages import catalog

    return next(mistake.id for mistake in catalog.find(slug).mistakes if word in mistake.id)


def remove_output() -> None:
    shutil.rmtree("out", ignore_errors=True)
    Path("out").unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", metavar="WORD")
    parser.add_argument("--rounds", type=int, default=3, help="validate always takes one")
    parser.add_argument("--icpc", nargs=2, type=os.path.abspath, metavar=("PACKAGE", "SUBMISSION"))
    arguments = parser.parse_args()
    print("| Command | Time |\n|---|---:|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        timed = rows()
        if arguments.icpc:
            package, submission = arguments.icpc
            shutil.copytree(package, "icpc-package")
            name = Path(shutil.copy(submission, ".")).name
            timed += [(f"run {name} -p icpc-package", "Accepted"), ("validate icpc-package", "")]
        environment = clean_environment(XDG_CACHE_HOME=folder)
        for line, proof in timed:
            if not arguments.words or any(word in line for word in arguments.words):
                command = Command(
                    [JUDGE, *line.split()], proof, remove_output, int(proof == "Why:")
                )
                rounds = 1 if line.startswith("validate") else arguments.rounds
                time = medians({line: command}, environment, rounds)[line]
                print(f"| `judge {line}` | {time:.2f} s |", flush=True)
        if not arguments.words or "stress" in arguments.words:
            print("\n" + printed("stress", "submission.py", "--seed", "1"), end="")


if __name__ == "__main__":
    main()
