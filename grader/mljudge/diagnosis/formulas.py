"""Search a package's formula mistakes, alone and together, for those that reproduce the outputs.

The search counts its work and never looks at a clock, so its result is the same on any machine.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import combinations, groupby

from mljudge.diagnosis.evidence import Evidence, Run
from mljudge.diagnosis.fitting import fit, search, written
from mljudge.diagnosis.models import Prediction, Suspect
from mljudge.diagnosis.precision import fits_on, single_profile
from mljudge.diagnosis.reproduction import Match, is_defined, reproduce
from mljudge.errors import PackageError
from mljudge.results import Diagnosis

# How many sets of one, two and three mistakes are screened, and how many of them tried in full.
SCREENED, TRIED = {1: 200, 2: 160, 3: 30}, 12
PROBES, SCREENS = 8, 2  # Small runs on which sets are ranked, and screened.
ROUGH = 0.02  # A share of the largest output that single precision or another ε stays within.


class Search:
    """The known formula mistakes that account for some evidence."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, package = evidence, evidence.package
        known = [m for m in package.known_mistakes if m.kind == "formula" and not m.verdict]
        self._singles = [Suspect(package, mistake) for mistake in sorted(known, key=lambda m: m.of)]
        self._sets: dict[int, list[Suspect]] = {}
        self._effects: dict[Suspect, list[tuple[bool, bool]]] = {}
        self._probes = [run for run in evidence.runs if run.numbers and not run.broken][:PROBES]
        telling = [run for run in evidence.wrong if run.numbers and not run.broken]
        # The tiniest outputs are alike under most mistakes.
        self._screens = sorted(telling[:PROBES], key=lambda run: len(set(run.answer)) < 3)[:SCREENS]

    def alone(self) -> list[Match]:
        """The mistakes that reproduce the outputs alone."""
        return [match for suspect in self._singles if (match := self._match(suspect))]

    def together(self) -> list[Match]:
        """The smallest sets of mistakes that reproduce the outputs together."""

        def attempt(suspect: Suspect) -> Match | None:
            match = self._match(suspect)
            # The more sets are tried, the more a match must explain.
            return match if match and match.hits >= len(suspect.mistakes) else None

        return self._smallest_sets(2, attempt)

    def in_single_precision(self) -> list[Match]:
        """The smallest sets that reproduce the outputs as closely as single precision can."""
        evidence = self.evidence
        runs = [run for run in evidence.telling_first if not run.hidden]

        def attempt(suspect: Suspect) -> Match | None:
            value = None
            if suspect.parameter:
                value = float(f"{search(evidence, suspect, suspect.parameter)[0]:.0e}")
            if not fits_on(evidence, single_profile(evidence, suspect.model(value)), runs):
                return None
            doubts = sum(is_defined(suspect.predict(run, value)) == run.broken for run in runs)
            shown = f"about {written(value)}" if value else ""
            return Match(suspect, value, len(runs), doubts, shown)

        return self._smallest_sets(1, attempt)

    def _match(self, suspect: Suspect) -> Match | None:
        if suspect.parameter:
            return fit(self.evidence, suspect, suspect.parameter)
        result = reproduce(self.evidence, suspect)
        return result if isinstance(result, Match) else None

    def _smallest_sets(self, least: int, attempt: Callable[[Suspect], Match | None]) -> list[Match]:
        for count in range(least, len(SCREENED) + 1):
            if count not in self._sets:
                self._sets[count] = self._screened(count)
            if matches := [match for suspect in self._sets[count] if (match := attempt(suspect))]:
                return matches
        return []

    def _screened(self, count: int) -> list[Suspect]:
        """The sets of that many mistakes that come nearest to a failing output."""
        sets = [
            members
            for _, alike in groupby(self._singles, lambda suspect: suspect.mistakes[0].of)
            for members in combinations(alike, count)
            if sum(bool(member.parameter) for member in members) <= 1
        ]
        doubts = {members: self._doubts(members) for members in sets if self._screens}
        likely = [members for members in doubts if 3 * doubts[members] <= len(self._probes)]
        gaps: dict[Suspect, float] = {}
        for members in sorted(likely, key=doubts.__getitem__)[: SCREENED[count]]:
            with suppress(PackageError):  # Their edits overlap.
                mistakes = (member.mistakes[0] for member in members)
                suspect = Suspect(self.evidence.package, *mistakes) if count > 1 else members[0]
                gaps[suspect] = min(_gap(suspect.predict(r), r.numbers) for r in self._screens)
        return sorted((one for one in gaps if gaps[one] <= ROUGH), key=gaps.__getitem__)[:TRIED]

    def _doubts(self, members: tuple[Suspect, ...]) -> int:
        """On how many probes at most one of them has an effect, and that is not the one seen."""
        doubts = 0
        for run, *effects in zip(self._probes, *map(self._effect, members)):
            fitting = [fits for acts, fits in effects if acts]
            if len(fitting) < 2:
                doubts += not fitting[0] if fitting else _gap(run.numbers, run.answer) > ROUGH
        return doubts

    def _effect(self, suspect: Suspect) -> list[tuple[bool, bool]]:
        """For each probe: whether a mistake moves the answer, and may move it to what was seen."""
        if suspect not in self._effects:
            self._effects[suspect] = [_effect_on(suspect, run) for run in self._probes]
        return self._effects[suspect]


def _effect_on(suspect: Suspect, run: Run) -> tuple[bool, bool]:
    prediction = suspect.predict(run)
    unknown = not is_defined(prediction)
    return _gap(prediction, run.answer) > ROUGH, unknown or _gap(prediction, run.numbers) <= ROUGH


def _gap(numbers: Prediction | None, others: list[float] | None) -> float:
    """The largest difference, as a share of the largest number. Integers are alike or not."""
    if not (
        isinstance(numbers, list) and is_defined(numbers) and len(numbers) == len(others or ())
    ):
        return math.inf
    pairs = [(a, b) for a, b in zip(numbers, others or ()) if a != b]
    if any(isinstance(a, int) or isinstance(b, int) for a, b in pairs):
        return 1
    return max((abs(a - b) for a, b in pairs), default=0) / max([1e-3, *map(abs, others or ())])


def best(matches: list[Match]) -> list[Match]:
    """The matches that the evidence cannot choose between."""

    def rank(match: Match) -> tuple[float, int, int]:
        # A negligible value covers leaving the constant out; any other is a weaker explanation.
        # The problem's own words come before a part's.
        inherited = sum(bool(mistake.part) for mistake in match.suspect.mistakes)
        return match.doubts, -1 if match.negligible else bool(match.shown), inherited

    return [match for match in matches if rank(match) == min(map(rank, matches))]


def findings(match: Match) -> list[Diagnosis]:
    """What to tell the learner of each mistake in a match."""
    return [
        Diagnosis(mistake.id, mistake.message.replace("{value}", match.shown))
        for mistake in match.suspect.mistakes
    ]
