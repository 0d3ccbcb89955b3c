"""The guards that people add "for safety", tried on each value of a reference.

Each comes in levels, from the harshest to the mildest. An input that exposes one level is taken
to expose the harsher ones too.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from mljudge.errors import PackageError
from mljudge.packages.native.package import Package
from mljudge.problem import Values
from mljudge_tools.authoring.extremes import MEASURES, TooLong, Trace, is_number, trace
from mljudge_tools.authoring.probing import Probe, Site
from mljudge_tools.authoring.stability import Answer

LARGE = (0, 1, 5, 10, 20, 50, 100, 500, 1e3, 1e4, 1e5, 1e6, 1e9, 1e12)
SMALL = (1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15)
MASKS = (1e2, 1e3, 1e4, 1e5, 1e6, 1e9, 1e10, 1e12)
# An output must be wrong by this many margins, so that catching it hangs on no last digit.
CLEARLY = 3


class Kind(NamedTuple):
    """`change` takes a value, the level, and a list in which to keep state for one run.

    It changes nothing unless the site's `measure` is past the level.
    """

    text: str
    levels: Sequence[float]
    change: Callable[[Any, float, list[Any]], Any]
    measure: str = ""
    fits: Callable[[Site], bool] = lambda site: site.role in ("value", "state")


def _masked(value: Any, level: float, _: list[Any]) -> Any:
    if not isinstance(value, tuple):
        return float(np.sign(value)) * level
    condition, first, second = value
    if np.isinf(first).all():
        return condition, second + np.sign(first) * level, second
    return condition, first, first + np.sign(second) * level


def _settled(value: Any, level: float, state: list[Any]) -> Any:
    if not state or np.shape(state[0]) != np.shape(value):
        state[:] = np.copy(value), False
    elif not state[1]:
        state[:] = np.copy(value), np.abs(value - state[0]).max() < level
    return state[0].copy()


def _floored(value: Any, level: float, _: list[Any]) -> Any:
    return np.where(value < 0, value, np.maximum(value, level))


def _under_one(value: Any, level: float, _: list[Any]) -> Any:
    return np.where(value > 1, value, np.minimum(value, 1 - level))


def _margin(sign: int) -> Kind:
    def change(sides: Any, level: float, _: list[Any]) -> Any:
        return (sides[0], sides[1] + sign * level) if all(map(is_number, sides)) else sides

    text = f"with {{}} {'added to' if sign > 0 else 'taken from'} its right side"
    return Kind(text, SMALL, change, "", lambda site: site.role == "comparison")


KINDS = [
    Kind("clipped above at {}", LARGE, lambda x, t, _: np.minimum(x, t), "highest"),
    Kind("clipped below at -{}", LARGE, lambda x, t, _: np.maximum(x, -t), "lowest"),
    Kind("taken for 0 under {}", SMALL, lambda x, t, _: x * (abs(x) >= t), "nearest zero"),
    Kind("kept from 0 by an ε of {}", SMALL, _floored, "above zero"),
    Kind("kept from 1 by an ε of {}", SMALL[1:], _under_one, "below one"),
    Kind("with {} for infinity", MASKS, _masked, "", lambda site: site.role == "mask"),
    Kind("final once it moves by under {}", SMALL, _settled, "", lambda site: site.role == "state"),
    Kind("over all rows", [0], lambda x, t, _: x * 0 + np.max(x), "", lambda s: s.call == "max"),
    _margin(+1),
    _margin(-1),
]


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
        self.size = sum(map(np.size, answer.values.values())) + sum(
            len(o.flat) for o in answer.truth
        )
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
        open_ = np.flatnonzero((self.exposed < levels) & (levels <= self.possible))
        self._sift(list(open_), levels)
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
        if not self._fails(group, levels):
            self.possible[group] = levels[group] - 1
        elif len(group) == 1:
            self.exposed[group] = levels[group]
        else:
            parts = min(len(group), 4)
            for part in range(parts):
                self._sift(group[part::parts], levels)

    def _fails(self, group: list[int], levels: Any) -> bool:
        changes: dict[int, list[tuple[Kind, float, list[Any]]]] = {}
        for at in group:
            site, kind = self.guards.all[at]
            changes.setdefault(site, []).append((kind, kind.levels[levels[at] - 1], []))
        steps, sites = 0, self.guards.probe.sites

        def guarded(site: int, value: Any) -> Any:
            nonlocal steps
            steps += 1
            if steps > 2 * self.steps + 100:
                raise TooLong
            for kind, level, state in changes.get(site, ()):
                if sites[site].role in ("mask", "comparison"):
                    value = kind.change(value, level, state)
                elif is_number(value):
                    self.guards.work += 3
                    value = _like(value, kind.change(value, level, state))
            return value

        self.guards.work += self.cost
        try:
            outputs = self.guards.probe(self.answer.values, guarded)
        except PackageError:
            return True
        return not self.answer.is_near(outputs, CLEARLY)


def _like(value: Any, changed: Any) -> Any:
    if isinstance(value, np.ndarray):
        return np.asarray(changed, value.dtype)
    return type(value)(changed)
