"""Timing whole commands side by side."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple


class Command(NamedTuple):
    """A command that must print `proof` and end with `status`. `before` is called untimed."""

    words: list[str]
    proof: str = ""
    before: Callable[[], object] = lambda: None
    status: int = 0


def seconds(command: Command, environment: Mapping[str, str]) -> float:
    """Run the command once and return the time that it took."""
    command.before()
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        status = subprocess.call(
            command.words, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        elapsed = time.perf_counter() - start
        log.seek(0)
        printed = log.read().decode(errors="replace")
    if status != command.status or command.proof not in printed:
        raise SystemExit(f"{' '.join(command.words)} failed:\n{printed[-2000:]}")
    return elapsed


def medians(
    commands: Mapping[str, Command], environment: Mapping[str, str], rounds: int
) -> dict[str, float]:
    """Take turns, so that a busy spell slows all commands alike, and return each one's median."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            times[name].append(seconds(command, environment))
    return {name: statistics.median(values) for name, values in times.items()}


def clean_environment(**changes: str) -> dict[str, str]:
    """The caller's environment with one BLAS thread, and no setting that slows Python down."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    threads = {f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL")}
    return kept | threads | changes
