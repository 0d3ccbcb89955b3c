"""Time `judge run` beside other local judges, on the same tests and interpreter.

    python benchmarks/run.py [--peers FOLDER] [--rounds N] [CASE ...]

FOLDER holds `oj` (online-judge-tools) and `verifyproblem` (problemtools); by default PATH does.
A missing one is left out. Every judge runs two tests at a time and must accept them all.
The subprocess loop and the fork floor check nothing; the floor does not even run the program.
"""

import argparse
import json
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from timing import Command, clean_environment, medians, seconds

EXAMPLES = Path(__file__).parent.parent / "examples"
JUDGE = str(Path(sys.executable).with_name("judge"))
PEERS = ("oj", "problemtools")
COLUMNS = ("judge", *PEERS, "subprocess loop", "fork floor")

CPP = r"""
#include <cmath>
#include <cstdio>
#include <iostream>
#include <vector>
int main() {
    std::vector<double> x;
    for (double value; std::cin >> value;) x.push_back(value);
    double mean = 0, variance = 0;
    for (double value : x) mean += value;
    mean /= x.size();
    for (double value : x) variance += (value - mean) * (value - mean);
    double root = std::sqrt(variance / x.size() + 1e-5);
    for (double value : x) std::printf("%.4f ", (value - mean) / root);
    std::puts("");
}
"""
TORCH = """
import torch
x = torch.tensor([float(word) for word in input().split()], dtype=torch.float64)
centred = x - x.mean()
print(*(f"{value:.4f}" for value in (centred / (centred.square().mean() + 1e-5).sqrt()).tolist()))
"""
HALVE = """
import sys
sys.stdout.write("".join([f"{float(line) / 2:.6f}\\n" for line in sys.stdin]))
"""
LOOP = """
import glob, subprocess, sys
from concurrent.futures import ThreadPoolExecutor
def run(path):
    with open(path) as file:
        subprocess.run(sys.argv[2:], stdin=file, stdout=subprocess.PIPE, check=True)
list(ThreadPoolExecutor(2).map(run, glob.glob(sys.argv[1] + "/*.in")))
"""
FLOOR = """
import os, sys
__import__(sys.argv[2])
second = os.fork()
for _ in range((int(sys.argv[1]) + bool(second)) // 2):
    os.waitpid(os.fork() or os._exit(0), 0)
if second:
    os.wait()
os._exit(0)
"""
# The kernel's own count of a process's peak includes its children's, so the judge reports its own.
PEAK = """
import os
leave = os._exit
def report(status):
    print(*(line for line in open("/proc/self/status") if "VmHWM" in line), flush=True)
    leave(status)
os._exit = report
from mljudge_tools.main import main
main()
"""


class Case(NamedTuple):
    title: str
    file: str
    code: str
    tests: int  # 0 stands for the one large test.
    library: str = "os"
    cached: bool = False
    alone: bool = False  # Time only the judge and the floor.


PYTHON, NUMPY = ((EXAMPLES / name).read_text() for name in ("submission.py", "with_numpy.py"))
CASES = {
    "python": Case("Python, 100 tests", "a.py", PYTHON, 100),
    "numpy": Case("NumPy, 100 tests", "a.py", NUMPY, 100, "numpy"),
    "one": Case("Python, 1 test", "a.py", PYTHON, 1),
    "one-numpy": Case("NumPy, 1 test", "a.py", NUMPY, 1, "numpy"),
    "cpp-cold": Case("C++, 100 tests, compiled", "a.cpp", CPP, 100),
    "cpp-cached": Case("C++, 100 tests, unchanged", "a.cpp", CPP, 100, cached=True),
    "torch": Case("PyTorch, 100 tests", "a.py", TORCH, 100, "torch"),
    "large": Case("Python, 1 test of 10 MB in and out", "a.py", HALVE, 0),
    "1000": Case("Python, 1,000 tests", "a.py", PYTHON, 1000, alone=True),
    "10000": Case("Python, 10,000 tests", "a.py", PYTHON, 10000, alone=True),
}


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def set_up_peers(home: Path) -> dict[str, str]:
    """Return an environment in which problemtools uses this Python and oj seeks no update."""
    python = {"name": "Python 3", "priority": 850, "files": "*.py"}
    python |= {"compile": "/bin/true {files}", "run": f'{sys.executable} "{{mainfile}}"'}
    write(home / "config/problemtools/languages.yaml", json.dumps({"python3": python}))
    checked = {"time": int(time.time()), "version": "0"}
    packages = dict.fromkeys(("online-judge-tools", "online-judge-api-client"), checked)
    write(home / "cache/online-judge-tools/pypi.json", json.dumps(packages))
    return clean_environment(XDG_CONFIG_HOME=f"{home}/config", XDG_CACHE_HOME=f"{home}/cache")


def lay_out(case: Case, package: Path) -> Path:
    """Write the case as an ICPC package, and return the folder of its tests."""
    tests = package / "data/secret"
    settings = "name: Bench\nvalidator_flags: float_tolerance 0.00015\nlimits:\n  output: 32\n"
    write(package / "problem.yaml", settings)
    write(package / ".timelimit", "10\n")
    (package / "data/sample").mkdir(parents=True)
    if case.tests:
        options = ["--count", str(case.tests), "--seed", "1", "--out", str(tests)]
        subprocess.run([JUDGE, "gen", *options], check=True, capture_output=True)
    else:
        source = random.Random(1)
        values = [round(source.uniform(200, 999), 6) for _ in range(920_000)]
        write(tests / "1.in", "".join(f"{value:.6f}\n" for value in values))
        write(tests / "1.ans", "".join(f"{value / 2:.7f}\n" for value in values))
    return tests


def commands(case: Case, home: Path, package: Path, peers: str | None) -> dict[str, Command]:
    tests = lay_out(case, package)
    file = write(package / "submissions/accepted" / case.file, case.code)
    count = case.tests or 1
    where = ["--tests", str(tests)] if case.tests else ["-p", str(package)]
    # In an ICPC package the judge would find PyPy, and so not use the peers' interpreter.
    start = [] if case.tests else ["env", "PATH="]
    found = {
        "judge": Command(
            [*start, JUDGE, "run", str(file), "-j", "2", *where],
            "Accepted",
            lambda: (
                None if case.cached else shutil.rmtree(home / "cache/mljudge", ignore_errors=True)
            ),
        )
    }
    program, build = [sys.executable, str(file)], []
    if case.file.endswith(".cpp"):
        program = [str(home / "program")]
        build = ["g++", "-std=gnu++20", "-O2", "-static", "-o", *program, str(file)]
        subprocess.run(build, check=True)

    def built(words: list[str]) -> list[str]:
        """oj and the loop do not compile, so their user does, unless nothing has changed."""
        if build and not case.cached:
            return ["sh", "-c", f"{shlex.join(build)} && exec {shlex.join(words)}"]
        return words

    if not case.alone:
        if oj := shutil.which("oj", path=peers):
            # oj takes answers from NAME.out.
            copy = shutil.copytree(tests, package.with_name(package.name + "-oj"))
            for answer in copy.glob("*.ans"):
                answer.rename(answer.with_suffix(".out"))
            options = ["-j", "2", "-e", "0.00015", "-d", str(copy), "-c", shlex.join(program)]
            found["oj"] = Command(built([oj, "test", *options]), f"{count} cases")
        if verify := shutil.which("verifyproblem", path=peers):
            options = ["-p", "submissions", "-j", "2", "-t", "10"]
            found["problemtools"] = Command([verify, str(package), *options], "OK: AC")
        found["subprocess loop"] = Command(
            built([sys.executable, "-c", LOOP, str(tests), *program])
        )
    if case.tests and not build:
        found["fork floor"] = Command([sys.executable, "-c", FLOOR, str(count), case.library])
    return found


def peak_mib(judge: Command, environment: dict[str, str]) -> float:
    at = judge.words.index(JUDGE)
    words = [*judge.words[:at], sys.executable, "-c", PEAK, *judge.words[at + 1 :]]
    printed = subprocess.run(words, env=environment, capture_output=True, text=True).stdout
    return int(printed.split("VmHWM:")[1].split()[0]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--peers", metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=5, help="PyTorch always takes one")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"unknown case: {', '.join(sorted(unknown))}")
    print(f"| Case | {' | '.join(COLUMNS)} | Against the faster peer | Judge's memory |")
    print("|---|" + "---:|" * (len(COLUMNS) + 2))
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        environment = set_up_peers(home)
        for name in arguments.cases or CASES:
            case = CASES[name]
            if not find_spec(case.library) or (case.code == CPP and not shutil.which("g++")):
                print(f"| {case.title} | not installed |")
                continue
            timed = commands(case, home, home / f"case{name.replace('-', '')}", arguments.peers)
            seconds(timed["judge"], environment)  # Fills the page cache, and the compile cache.
            times = medians(timed, environment, 1 if name == "torch" else arguments.rounds)
            cells = [f"{times[column]:.3f} s" if column in times else "" for column in COLUMNS]
            rivals = [times[peer] for peer in PEERS if peer in times]
            cells.append(f"{min(rivals) / times['judge']:.1f}x" if rivals else "")
            cells.append(f"{peak_mib(timed['judge'], environment):.0f} MiB")
            print(f"| {case.title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
