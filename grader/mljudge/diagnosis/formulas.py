"""Search a package's formula mistakes, alone and together, for those that reproduce the outputs."""

import time
from collections.abc import Callable, Iterator
from itertools import combinations

from mljudge.diagnosis.evidence import Evidence
from mljudge.diagnosis.fitting import fit, search, written
from mljudge.diagnosis.models import Suspect
from mljudge.diagnosis.precision import fits_on, single_profile
from mljudge.diagnosis.reproduction import Match, is_defined, reproduce
from mljudge.errors import PackageError
from mljudge.results import Diagnosis

MOST_TOGETHER = 3
SEARCH_CPU_SECONDS = 0.1
# With this many tests reproduced, a match is not worth importing NumPy to look for a rival.
CONCLUSIVE_RUNS = 15


def suspects(evidence: Evidence, count: int, arrays: bool) -> Iterator[Suspect]:
    """Each set of that many formula mistakes that can be made together, with NumPy or without."""
    package = evidence.package
    known = [m for m in package.mistakes if m.kind == "formula" and not m.verdict]
    for base in dict.fromkeys(mistake.of for mistake in known):
        if package.solution(base).uses_numpy == arrays:
            for mistakes in combinations([m for m in known if m.of == base], count):
                if sum(bool(mistake.parameter) for mistake in mistakes) <= 1:
                    try:
                        yield Suspect(package, *mistakes)
                    except PackageError:
                        continue


def _match(evidence: Evidence, suspect: Suspect) -> Match | None:
    if suspect.parameter:
        return fit(evidence, suspect, suspect.parameter)
    result = reproduce(evidence, suspect)
    return result if isinstance(result, Match) else None


def single_matches(evidence: Evidence, arrays: bool) -> list[Match]:
    """The mistakes that reproduce the outputs alone."""
    return [m for suspect in suspects(evidence, 1, arrays) if (m := _match(evidence, suspect))]


def is_conclusive(evidence: Evidence, matches: list[Match]) -> bool:
    """Whether no other mistake could fit better."""
    enough = len(evidence.runs) >= CONCLUSIVE_RUNS
    return enough and any(match.hits > 1 or not match.doubts for match in matches)


def combined_matches(evidence: Evidence) -> list[Match]:
    """The smallest sets of mistakes that reproduce the outputs together."""

    def attempt(suspect: Suspect) -> Match | None:
        match = _match(evidence, suspect)
        # The more sets are tried, the more a match must explain.
        return match if match and match.hits >= len(suspect.mistakes) else None

    return _smallest_sets(evidence, 2, attempt)


def single_precision_matches(evidence: Evidence) -> list[Match]:
    """The smallest sets that reproduce the outputs as closely as single precision can."""
    runs = [run for run in evidence.telling_first if not run.hidden]

    def attempt(suspect: Suspect) -> Match | None:
        value = None
        if suspect.parameter:
            value = float(f"{search(evidence, suspect, suspect.parameter)[0]:.0e}")
        if not fits_on(evidence, single_profile(evidence, suspect.model(value)), runs):
            return None
        doubts = sum(is_defined(suspect.predict(run, value)) == run.broken for run in runs)
        return Match(suspect, value, len(runs), doubts, f"about {written(value)}" if value else "")

    return _smallest_sets(evidence, 1, attempt)


def _smallest_sets(
    evidence: Evidence, least: int, attempt: Callable[[Suspect], Match | None]
) -> list[Match]:
    deadline = time.thread_time() + SEARCH_CPU_SECONDS
    for count in range(least, MOST_TOGETHER + 1):
        matches: list[Match] = []
        for arrays in False, True:
            for suspect in suspects(evidence, count, arrays):
                if time.thread_time() > deadline:
                    return matches if is_conclusive(evidence, matches) else []
                if match := attempt(suspect):
                    matches.append(match)
        if matches:
            return matches
    return []


def best(matches: list[Match]) -> list[Match]:
    """The matches that the evidence cannot choose between."""

    def rank(match: Match) -> tuple[float, int]:
        # A negligible value covers leaving the constant out; any other is a weaker explanation.
        return match.doubts, -1 if match.negligible else bool(match.shown)

    return [match for match in matches if rank(match) == min(map(rank, matches))]


def findings(match: Match) -> list[Diagnosis]:
    """What to tell the learner of each mistake in a match."""
    return [
        Diagnosis(mistake.id, mistake.message.replace("{value}", match.shown))
        for mistake in match.suspect.mistakes
    ]
