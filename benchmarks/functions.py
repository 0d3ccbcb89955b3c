"""Time the judging of functions, and compare it with the judging of programs.

    python benchmarks/functions.py [--rounds N]
    python benchmarks/functions.py --mistakes [SLUG ...]

The first times a NumPy function on 100 LayerNorm tests against pytest on the same tests, and a
second verdict on multi-head attention under `--watch` and `check`. The second judges each formula
mistake as a program and as a function, and lists those whose verdicts or diagnoses differ.
"""

import argparse
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from corpus import right_programs
from timing import Command, clean_environment, medians

JUDGE = str(Path(sys.executable).with_name("judge"))
ROOT = Path(__file__).resolve().parent.parent
ATTENTION = "multi-head-attention"
PYTEST = """from pathlib import Path

import numpy as np
import pytest

from function import solve


@pytest.mark.parametrize("path", sorted(Path("tests").rglob("*.in")), ids=str)
def test_layernorm(path):
    x = np.array(path.read_text().split(), float)
    y = np.array(path.with_suffix(".ans").read_text().split(), float)
    np.testing.assert_allclose(solve(x), y, rtol=0, atol=1e-4)
"""
CHECK = """import statistics, time, mljudge
times = []
for _ in range({rounds} + 1):
    start = time.perf_counter()
    assert mljudge.check(solve, "{slug}", quiet=True)
    times.append(time.perf_counter() - start)
print(statistics.median(times[1:]))
"""


def against_pytest(rounds: int) -> None:
    Path("function.py").write_text((ROOT / "examples/function.py").read_text())
    Path("test_layernorm.py").write_text(PYTEST)
    made = [JUDGE, "gen", "--count", "100", "--seed", "1", "--out", "tests"]
    subprocess.run(made, check=True, capture_output=True)
    pytest = [sys.executable, "-m", "pytest", "-q", "test_layernorm.py"]
    commands = {
        "judge run --tests": Command(
            [JUDGE, "run", "function.py", "--tests", "tests"], "100 of 100"
        ),
        "pytest": Command(pytest, "100 passed"),
        "judge run, stored tests": Command([JUDGE, "run", "function.py"], "Accepted"),
        "importing NumPy": Command([sys.executable, "-c", "import numpy"]),
    }
    # The plug-ins that happen to be installed would slow pytest down.
    times = medians(commands, clean_environment(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"), rounds)
    for name, seconds in times.items():
        print(f"{name:32}{seconds:7.3f} s")
    print(f"{'pytest / judge run --tests':32}{times['pytest'] / times['judge run --tests']:7.1f} x")


def watched(code: str, rounds: int) -> Iterator[float]:
    """The time from each save to its verdict, after the first verdict."""
    path = Path("attention.py")
    path.write_text(code)
    command = [JUDGE, "run", str(path), "-p", ATTENTION, "--watch", "--json"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=clean_environment()
    ) as process:
        assert process.stdout
        try:
            process.stdout.readline()
            for number in range(rounds):
                time.sleep(0.2)
                start = time.perf_counter()
                path.write_text(f"{code}# {number}\n")
                line = process.stdout.readline()
                yield time.perf_counter() - start
                assert json.loads(line)["verdict"] == "AC"
        finally:
            process.send_signal(signal.SIGINT)


def second_verdicts(rounds: int) -> None:
    for entry in right_programs():
        if entry.slug == ATTENTION and entry.style.endswith("_function"):
            script = entry.code + CHECK.format(rounds=rounds, slug=ATTENTION)
            checked = subprocess.check_output(
                [sys.executable, "-c", script], env=clean_environment()
            )
            print(f"{entry.style + ', check':32}{float(checked):7.3f} s")
            saved = statistics.median(watched(entry.code, rounds))
            print(f"{entry.style + ', --watch':32}{saved:7.3f} s")


def mistakes(slugs: list[str]) -> None:
    sys.path.insert(0, str(ROOT / "tests"))
    from mljudge.packages import catalog
    from mljudge.runner import warm
    from submissions.handins import as_function, formula_mistakes, judged

    same = total = 0
    with warm():
        for slug in slugs or catalog.slugs():
            for wrong in formula_mistakes(catalog.find(slug)):
                reports = [
                    judged(code, slug, tests=None) for code in (wrong.code, as_function(wrong.code))
                ]
                program, function = ((one.verdict.name, one.diagnosis) for one in reports)
                total += 1
                same += program == function
                if program != function:
                    print(f"{slug}/{wrong.name}: {program} as a program, {function} as a function")
            print(f"Up to {slug}, {same} of {total} get the same verdict and diagnosis", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--mistakes", nargs="*", metavar="SLUG")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if arguments.mistakes is not None:
            mistakes(arguments.mistakes)
        else:
            against_pytest(arguments.rounds)
            second_verdicts(arguments.rounds)


if __name__ == "__main__":
    main()
