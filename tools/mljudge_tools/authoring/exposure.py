"""Find out which guards an input exposes: those under which the reference gives a wrong answer."""

from typing import Any, NamedTuple

import numpy as np

from mljudge.errors import PackageError
from mljudge.packages.native.package import Package
from mljudge.problem import Values
from mljudge_tools.authoring.extremes import MEASURES, TooLong, Trace, trace
from mljudge_tools.authoring.guards import KINDS, LARGE, Kind, Run, guarded
from mljudge_tools.authoring.probing import Probe
from mljudge_tools.authoring.stability import Answer

# An output must be wrong by this many margins, so that catching it hangs on no last digit.
CLEARLY = 3


class Guard(NamedTuple):
    """One kind of guard on the site of that number."""

    site: int
    kind: Kind


class Guards:
    """Every guard that fits a package's reference. `work` counts the steps that were run."""

    def __init__(self, package: Package, probe: Probe) -> None:
        self.package, self.probe, self.work = package, probe, 0
        self.all: list[Guard] = []
        self.by_kind: list[tuple[Kind, slice, list[int]]] = []
        for kind in KINDS:
            sites = [at for at, site in enumerate(probe.sites) if kind.fits(site)]
            self.by_kind.append((kind, slice(len(self.all), len(self.all) + len(sites)), sites))
            self.all += [Guard(site, kind) for site in sites]
        self.lowers = np.array([guard.kind.lowers for guard in self.all], bool)

    def key(self, guard: int, level: int) -> str:
        """A guard in words. Levels count from 1."""
        at, kind = self.all[guard]
        site = self.probe.sites[at]
        return f"{site.function}: {site.text} {kind.text.format(f'{kind.levels[level - 1]:g}')}"

    def trial(self, values: Values) -> "Trial | None":
        """An input made ready to try guards on, or None if the reference cannot be watched."""
        try:
            watched = trace(self.probe, values)
        except PackageError:
            return None
        return Trial(self, Answer(self.package, values, watched.outputs), watched)


class Trial:
    """One input, and the levels of each guard that it is known to expose or not to expose."""

    def __init__(self, guards: Guards, answer: Answer, watched: Trace) -> None:
        self.guards, self.answer, self.measures = guards, answer, watched.measures
        self.steps = watched.steps
        printed = sum(len(output.flat) for output in answer.truth)
        self.size = printed + sum(map(np.size, answer.values.values()))
        self.cost = 60 + watched.steps + self.size // 15
        self.exposed = np.zeros(len(guards.all), int)
        self.possible = np.zeros(len(guards.all), int)
        for kind, which, sites in guards.by_kind:
            if kind.measure:
                edges = LARGE if kind.levels is LARGE else np.reciprocal(kind.levels)
                reach = self.measures[sites, MEASURES.index(kind.measure)]
                self.possible[which] = np.searchsorted(edges, reach * (1 - 1e-9))
            else:
                self.possible[which] = len(kind.levels)
        guards.work += 8 * self.cost

    def settle(self, levels: Any) -> Any:
        """Whether the input exposes each guard at the level given for it."""
        unknown = (self.exposed < levels) & (levels <= self.possible)
        for alike in self.guards.lowers, ~self.guards.lowers:
            self._sift(list(np.flatnonzero(unknown & alike)), levels)
        return self.exposed >= levels

    def climb(self, known: Any) -> None:
        """Find the mildest level exposed of each guard, where that is past the known one."""
        while True:
            low = np.maximum(known, self.exposed)
            if not (low < self.possible).any():
                return
            # Most guards fail at once, and most others go all the way.
            self.settle(np.where(self.exposed > known, (low + self.possible) // 2 + 1, low + 1))

    def _sift(self, group: list[int], levels: Any) -> None:
        """Most guards change nothing, so they are tried together, and halved if they do."""
        if not group:
            return
        if not self.fails(group, levels):
            self.possible[group] = levels[group] - 1
        elif len(group) == 1:
            self.exposed[group] = levels[group]
        else:
            parts = min(len(group), 4)
            for part in range(parts):
                self._sift(group[part::parts], levels)

    def fails(self, group: list[int], levels: Any) -> bool:
        """Whether the answer is clearly wrong under these guards together, at their levels."""
        changes: dict[int, list[tuple[Kind, float]]] = {}
        for at in group:
            site, kind = self.guards.all[at]
            changes.setdefault(site, []).append((kind, kind.levels[levels[at] - 1]))
        steps, sites, run = 0, self.guards.probe.sites, Run(self.answer)

        def hook(site: int, value: Any) -> Any:
            nonlocal steps
            steps += 1
            if steps > 2 * self.steps + 100:
                raise TooLong
            run.site, here = sites[site], changes.get(site, [])
            self.guards.work += 3 * len(here)
            return guarded(value, here, run)

        self.guards.work += self.cost
        try:
            outputs = self.guards.probe(self.answer.values, hook)
        except PackageError:
            return True
        return not self.answer.is_near(outputs, CLEARLY)
