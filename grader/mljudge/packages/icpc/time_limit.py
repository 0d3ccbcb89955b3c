"""Derive a time limit from a package's example submissions, and remember the measurement."""

import hashlib
import math
import os
import platform
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import NamedTuple

from mljudge.languages import find_tools
from mljudge.packages.icpc.admission import admit
from mljudge.packages.icpc.config import Timing
from mljudge.packages.icpc.output_validator import OutputValidator
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.referee import IcpcReferee
from mljudge.packages.icpc.submissions import read_submissions
from mljudge.results import Exceeded, Execution, Test
from mljudge.runner import CompileError, Program, Source, cache

TRIAL_SECONDS = 60.0
_TOO_SLOW = (Exceeded.CPU, Exceeded.WALL, Exceeded.SLEEP)


class Trial(NamedTuple):
    """A submission, and the tests on which it must fit the time limit."""

    name: str
    source: Source
    tests: list[Test]


def trials(package: IcpcPackage) -> list[Trial]:
    """The submissions that bound the time limit from below and can be run here."""
    found = []
    for submission in read_submissions(package):
        rules = [rule for rule in submission.rules if rule.bounds_from_below]
        tests = [c.test for c in package.cases if any(rule.covers(c.test.name) for rule in rules)]
        if tests and isinstance(source := submission.source(package), Source):
            found.append(Trial(submission.name, source, tests))
    return found


def slowest_seconds(runs: Iterable[Execution]) -> float | None:
    """The longest of a program's runs, or None if it never ran to its end or ran out of time."""
    slowest, ended = 0.0, False
    for run in runs:
        if run.exceeded in _TOO_SLOW:
            return None
        slowest = max(slowest, run.wall_seconds if run.cpu_seconds is None else run.cpu_seconds)
        ended |= not (run.exit_status or run.exceeded)
    return slowest if ended else None


def limit_for(timing: Timing, slowest: float) -> float:
    """The least multiple of the resolution that leaves the slowest run its margin."""
    steps = max(1, math.ceil(slowest * timing.accepted_factor / timing.resolution_seconds))
    return round(steps * timing.resolution_seconds, 6)


def remembered_limit(package: IcpcPackage) -> float | None:
    """The derived time limit, if it has been measured on these submissions and tests."""
    entry = cache.load(_cache_key(package, trials(package)))
    return limit_for(package.config.timing, float(entry["seconds"])) if entry else None


def derived_limit(package: IcpcPackage, validator: OutputValidator, sandbox: bool) -> float:
    """The derived time limit. The submissions run only if they or the tests have changed."""
    if remembered := remembered_limit(package):
        return remembered
    found = trials(package)
    referee = IcpcReferee(package.config, validator, checks=False)
    return derive(package, found, [_time(package, referee, trial, sandbox) for trial in found])


def _time(package: IcpcPackage, referee: IcpcReferee, trial: Trial, sandbox: bool) -> float | None:
    limits, runs = package.config.limits(TRIAL_SECONDS), list[Execution]()
    tests = list({referee.identity(test): test for test in trial.tests}.values())
    for source in admit(package, trial.source).sources:
        runs.clear()
        with (
            suppress(CompileError),
            Program(source, limits, sandbox=sandbox) as program,
            closing(referee.attempts(program, tests)) as attempts,
        ):
            for run, _ in attempts:
                if run.exceeded in _TOO_SLOW:
                    return None
                runs.append(run._replace(stdout=b"", stderr=b""))
            if not any(run.exit_status for run in runs):
                break
    return slowest_seconds(runs)


def derive(package: IcpcPackage, found: list[Trial], times: list[float | None]) -> float:
    """The time limit for these trials' times. Later calls of `derived_limit` give the same."""
    slowest = max((time for time in times if time is not None), default=None)
    if slowest is None:
        raise package.tree.error(
            "submissions/accepted",
            "no solution in it runs here, so no time limit can be derived; "
            "write one, in seconds, in a file named .timelimit beside problem.yaml",
        )
    cache.store(_cache_key(package, found), {"seconds": repr(slowest).encode()})
    return limit_for(package.config.timing, slowest)


def _cache_key(package: IcpcPackage, found: list[Trial]) -> str:
    """A name that changes with anything that the measurement depends on."""
    installed = os.stat(__file__).st_mtime_ns  # Another version may run programs differently.
    parts: list[object] = [installed, platform.node(), package.config.limits(0)]
    for trial in found:
        sources = admit(package, trial.source).sources
        tools = filter(None, find_tools(sources[0].language).values())
        versions = [os.stat(tool).st_mtime_ns for tool in tools]
        parts.append((sources, versions, [test.name for test in trial.tests]))
    for path in dict.fromkeys(case.test.input_data for case in package.cases):
        with open(path, "rb") as file:
            parts.append(hashlib.file_digest(file, "sha256").digest())
    return hashlib.sha256(repr(parts).encode()).hexdigest()
