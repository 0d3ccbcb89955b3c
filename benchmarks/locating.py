"""Measure how often a wrong program's fault is named or located, and how long locating takes.

A line for each program gives the name of its mistake, if any, to be read against the fault's edit.
"""

import argparse
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from corpus import FAULTS, Entry, wrong_programs

from mljudge.judging import judge
from mljudge.judging.locating import finding
from mljudge.packages import catalog
from mljudge.packages.native.package import Package
from mljudge.packages.task import package_task
from mljudge.results import Verdict
from mljudge.runner import warm
from mljudge.submissions.files import source_of
from mljudge.submissions.preparing import prepare

LONG = 50  # Lines.


class Result(NamedTuple):
    """`located` means that a faulty line is among `lines`, or that the fix passes every test."""

    entry: Entry
    verdict: Verdict
    name: str
    method: str
    lines: tuple[int, ...]
    located: bool
    seconds: float

    @property
    def on_faulty_line(self) -> bool:
        return not set(self.lines).isdisjoint(self.entry.labels["lines"])

    @property
    def explained(self) -> bool:
        return bool(self.name) or self.located


def measure(entry: Entry) -> Result:
    """Judge one program, locate its fault, and judge the fix as a new submission."""
    task = package_task(Package(catalog.bundled(entry.slug)))
    source = source_of("submission.py", entry.code.encode())
    report = judge(task, source)
    began = time.perf_counter()
    found = None if report.verdict == Verdict.AC else finding(task, prepare(source, task))
    seconds = time.perf_counter() - began
    # That a result has the wrong shape says nothing of why.
    name = report.diagnosis.id.removesuffix("signature") if report.diagnosis else ""
    if not found:
        return Result(entry, report.verdict, name, "", (), False, seconds)
    located = not set(found.lines).isdisjoint(entry.labels["lines"])
    if found.fix is not None and not located:
        lines = entry.code.split("\n")
        lines[found.lines[0] - 1] = found.fix
        located = judge(task, source._replace(code="\n".join(lines).encode())).verdict == Verdict.AC
    return Result(entry, report.verdict, name, found.method, found.lines, located, seconds)


def row(result: Result) -> str:
    """One program's result."""
    entry = result.entry
    mark = "located" if result.located else "WRONG" if result.lines else "none"
    return (
        f"{entry.slug + '/' + entry.name:58} {result.verdict:3} {mark:7} {result.method:12} "
        f"{list(result.lines)} of {entry.labels['lines']} {result.seconds:.2f} s {result.name}"
    )


def summary(results: list[Result]) -> str:
    """The shares of the programs that are rejected, and the times."""
    rejected = [result for result in results if result.verdict != Verdict.AC]
    long = [result for result in rejected if result.entry.code.count("\n") >= LONG]
    double = [result for result in rejected if len(result.entry.labels["edits"]) > 1]
    given = Counter(result.method for result in rejected if result.lines)
    right = Counter(result.method for result in rejected if result.located)
    everyone = len(rejected)
    shares = {
        "rejected": (everyone, len(results)),
        "named or located": (sum(r.explained for r in rejected), everyone),
        "named": (sum(bool(r.name) for r in rejected), everyone),
        "located": (right.total(), everyone),
        "located, a labelled line given": (sum(r.on_faulty_line for r in rejected), everyone),
        "located, on a single line": (
            sum(r.located and not r.lines[1:] for r in rejected),
            everyone,
        ),
        "wrong location": (given.total() - right.total(), everyone),
        **{f"located by {method}": (right[method], everyone) for method in sorted(given)},
        **{f"right when by {method}": (right[method], given[method]) for method in sorted(given)},
        f"named or located, {LONG} lines or more": (sum(r.explained for r in long), len(long)),
        "named or located, two edits": (sum(r.explained for r in double), len(double)),
    }
    rows = [f"{label:42} {a:4} of {b:3} {a / b:7.1%}" for label, (a, b) in shares.items() if b]
    times = sorted(result.seconds for result in rejected)
    high = times[round(0.95 * (len(times) - 1))]
    rows.append(
        f"added time: median {statistics.median(times):.2f} s, 95th percentile {high:.2f} s"
    )
    return "\n".join(rows)


def measure_all(entries: list[Entry]) -> list[Result]:
    """Print each result as it comes. Interpreters are warm, as on a site and under --watch."""
    results = []
    with warm():
        for entry in entries:
            results.append(measure(entry))
            print(row(results[-1]), flush=True)
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", choices=FAULTS)
    parser.add_argument("names", nargs="*", help="only the programs whose names hold one of these")
    parser.add_argument("--jobs", type=int, default=1, help="more than 1 spoils the times")
    options = parser.parse_args()
    every, names = wrong_programs(options.faults), options.names or [""]
    chosen = [one for one in every if any(name in f"{one.slug}/{one.name}" for name in names)]
    with ProcessPoolExecutor(options.jobs) as pool:
        parts = pool.map(measure_all, (chosen[at :: options.jobs] for at in range(options.jobs)))
        print(f"\n{summary([result for part in parts for result in part])}")
