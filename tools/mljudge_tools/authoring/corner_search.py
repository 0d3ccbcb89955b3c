"""Search for the few corners that take a reference furthest, and expose the most guards."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from random import Random
from typing import Any

import numpy as np

from mljudge.problem import Case
from mljudge_tools.authoring.corners import corners
from mljudge_tools.authoring.exposure import Guards, Trial
from mljudge_tools.authoring.extremes import EVENTS, MEASURES
from mljudge_tools.authoring.recipes import (
    faint_recipes,
    plain_recipes,
    random_recipes,
    traits,
    usual_recipes,
    varied,
)
from mljudge_tools.authoring.stability import Fairness

# Budgets count inputs and the reference's steps, not seconds, so that a search can be repeated.
SURVEYED, SURVEY_COST = 120, 70_000
BRED_PER_TEST, WORK_PER_TEST = 50, 90_000
# A measure's rung is how many of these it exceeds. They avoid round numbers, which values hit.
RUNGS = 1.003 * np.array([0.5, 1, 3, 10, 20, 40, 100, 300, 750, *10.0 ** np.arange(3.5, 14, 0.5)])
GUARD_WEIGHT, SURVEY_WEIGHT = 4, 1000
WEIGHTS = np.array([3 if measure in EVENTS else 1 for measure in MEASURES])
CHEAP_SIZE = 1000  # An input with this many values in and out must add twice what a tiny one does.


class Search:
    """The fair corners of a case that set a record, by their recipes.

    `levels` is the mildest level exposed of each guard, and `rungs` the highest of each measure.
    """

    def __init__(self, fairness: Fairness, case: Case) -> None:
        self.is_fair, self.case, self.problem = fairness, case, fairness.package.problem
        self.guards = Guards(fairness.package, fairness.probe)
        self.rng = Random(self.problem.title)
        self.found: dict[str, Trial] = {}
        self.tried: set[int] = set()
        self.considered = 0
        usual = usual_recipes(self.problem)
        valid = (usual[recipe] for recipe, _ in corners(self.problem, case, usual))
        self.usual = next(valid, 0)
        self.plain = plain_recipes(self.problem, self.usual)
        self.levels = np.zeros(len(self.guards.all), int)
        self.rungs: Any = 0
        self.traits: set[tuple[str, ...]] = set()

    def survey(self) -> None:
        """Try plain and random corners: the same ones as long as the declaration is the same."""
        random = islice(self._trials(random_recipes(self.problem, self.rng)), SURVEYED)
        drawn = chain(self._trials(self.plain), random)
        cost = 0
        # The quickest go first, to settle the many guards that nearly any input exposes.
        for recipe, trial in sorted(drawn, key=lambda pair: pair[1].cost):
            self._consider(recipe, trial, surveying=True)
            cost += trial.cost
            if cost > SURVEY_COST:
                return

    def breed(self) -> None:
        """Try changes to the corners found: more often to the later ones, and the quicker."""
        count = BRED_PER_TEST * self.case.count

        def recipes() -> Iterator[str]:
            yield from faint_recipes(self.problem, self.usual)
            for _ in range(10 * count if self.found else 0):
                weights = [at / trial.cost**0.5 for at, trial in enumerate(self.found.values(), 1)]
                parent, other = self.rng.choices(list(self.found), weights, k=2)
                yield varied(self.problem, parent, other, self.rng)

        end = self.guards.work + WORK_PER_TEST * self.case.count
        for recipe, trial in islice(self._trials(recipes()), count):
            self._consider(recipe, trial)
            if self.guards.work > end:
                return

    def best(self) -> list[str]:
        """As many recipes as the case has tests, or fewer if fair ones are rare."""
        self.survey()
        surveyed = self.levels
        self.breed()
        chosen = list(islice(self._ranked(surveyed), self.case.count))
        others = self._trials(random_recipes(self.problem, self.rng))
        fair = (r for r, trial in others if trial.size < CHEAP_SIZE and self.is_fair(trial.answer))
        return chosen + list(islice(fair, self.case.count - len(chosen)))

    def _ranked(self, surveyed: Any) -> Iterator[str]:
        """The recipes, each the one that adds the most to those before it, for its size."""
        left = dict(self.found)
        aims = {recipe: self._aims(trial, surveyed) for recipe, trial in left.items()}
        tries = {recipe: traits(recipe) for recipe in left}
        tried: set[tuple[str, ...]] = set()
        reached: Any = 0
        exposed = np.zeros_like(self.levels)

        def gain(recipe: str) -> float:
            added = (aims[recipe] - reached).clip(0).sum() + self.plain.get(recipe, 0)
            added += sum(worth for trait, worth in tries[recipe].items() if trait not in tried)
            return float(added / (CHEAP_SIZE + left[recipe].size))

        def examine(recipe: str) -> None:
            for wanted in self.levels, surveyed:
                left[recipe].settle(np.where(exposed < wanted, wanted, 0))
            aims[recipe] = self._aims(left[recipe], surveyed)

        while left and gain(best := max(left, key=gain)):
            yield best
            examine(best)
            tried.update(tries[best])
            reached = np.maximum(reached, aims[best])
            exposed = np.maximum(exposed, left.pop(best).exposed)
            # So far only records are known. With most guards exposed, the rest are quick to try.
            if len(self.found) - len(left) == self.case.count // 3:
                for recipe in left:
                    examine(recipe)

    def _aims(self, trial: Trial, surveyed: Any) -> Any:
        """What an input is known to be worth to each aim. A step short of the record is half."""
        rungs = _rungs(trial)
        return np.concatenate(
            [
                # What the survey exposes, `validate --mutants` will ask for.
                SURVEY_WEIGHT * ((trial.exposed >= surveyed) & (surveyed > 0)),
                GUARD_WEIGHT * (trial.exposed > 0) * 0.5 ** (self.levels - trial.exposed).clip(0),
                (WEIGHTS * (rungs > 0) * 0.5 ** (self.rungs - rungs)).ravel(),
            ]
        )

    def _trials(self, recipes: Iterable[str]) -> Iterator[tuple[str, Trial]]:
        for recipe, values in corners(self.problem, self.case, recipes):
            if (key := hash(repr(values))) not in self.tried:
                self.tried.add(key)
                if trial := self.guards.trial(values):
                    yield recipe, trial

    def _consider(self, recipe: str, trial: Trial, surveying: bool = False) -> None:
        self.considered += 1
        rungs = _rungs(trial)
        is_new = surveying and (self.plain.get(recipe) or traits(recipe).keys() - self.traits)
        if is_new or (rungs > self.rungs).any() or trial.settle(self.levels + 1).any():
            self.guards.work += 20 * trial.cost
            if self.is_fair(trial.answer):
                trial.climb(self.levels)
                self.levels = np.maximum(self.levels, trial.exposed)
                self.rungs = np.maximum(self.rungs, rungs)
                self.traits.update(traits(recipe))
                self.found[recipe] = trial


def _rungs(trial: Trial) -> Any:
    return np.searchsorted(RUNGS, trial.measures)
