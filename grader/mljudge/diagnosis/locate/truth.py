"""What the right solutions compute on an input, and how a submission's steps compare."""

import ast
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from mljudge.diagnosis.locate.inside.recording import Recorder, reals_in
from mljudge.diagnosis.locate.inside.rewriting import BIND, NOTE, Rewriter
from mljudge.diagnosis.locate.lab import Step
from mljudge.diagnosis.locate.probes import Probe

SAME = 2e-10  # Two right ways to a number differ by less than this share of it.
_BEYOND = 1e307
FEW_WORDS = 1500  # A plain solution is traced only on inputs this short.


def _bounded(numbers: Sequence[float]) -> Any:
    return np.clip(np.nan_to_num(np.array(numbers, float)), -_BEYOND / 2, _BEYOND / 2)


class Numbers:
    """A set of reals that forgives rounding errors."""

    def __init__(self, numbers: Iterable[float]) -> None:
        ordered = np.unique(np.concatenate([[-_BEYOND], _bounded(list(numbers)), [_BEYOND]]))
        self._ordered = ordered
        self._groups = np.cumsum(np.diff(ordered, prepend=ordered[0]) > SAME * np.abs(ordered))

    def find(self, numbers: Sequence[float]) -> Any:
        """For each number, an id that near numbers share, or -1 if it is not in the set."""
        wanted = _bounded(numbers)
        at = np.searchsorted(self._ordered, wanted - SAME * np.abs(wanted))
        near = self._ordered[at] <= wanted + SAME * np.abs(wanted)
        return np.where(near, self._groups[at], -1)

    def hold(self, numbers: Sequence[float]) -> bool:
        """Whether all of some numbers are in the set."""
        return bool((self.find(numbers) >= 0).all())


class Comparison:
    """Steps, held against the numbers of another way to the answer.

    A step is `right` if the other way has its numbers too. If not, it may be a detour: a right
    number is later made from it. Any other step is `lost`.
    """

    def __init__(self, steps: Sequence[Step], known: Numbers) -> None:
        found = iter(known.find([number for step in steps for number in step.numbers]).tolist())
        seen: set[int] = set()
        self.right, advances = [], []
        for step in steps:
            ids = {next(found) for _ in step.numbers}
            self.right.append(-1 not in ids)
            # A number that was there already says nothing of what was added to it.
            advances.append(-1 not in ids and not ids <= seen)
            seen |= ids
        self.detour = [False] * len(steps)
        for at in reversed(range(len(steps))):
            if advances[at] or self.detour[at]:
                for operand in steps[at].operands:
                    self.detour[operand] = not self.right[operand]
        self.lost = [not (right or detour) for right, detour in zip(self.right, self.detour)]


class Truth:
    """`steps` and `named` are the reference's. `known` has every right solution's numbers."""

    def __init__(self, probe: Probe) -> None:
        package = probe.package
        self.inputs = reals_in(probe.values)
        recorder, names = _traced(probe, "solution")
        self.steps = [Step(*step) for step in recorder.steps]
        self.named = [
            (names[site], numbers) for site, numbers in recorder.bindings if site in names
        ]
        self.outputs = package.solution().outputs(probe.values)
        every = [*self.inputs, *(number for step in self.steps for number in step.numbers)]
        short = len(probe.input.split()) <= FEW_WORDS
        if short and os.path.isfile(package.reference_path("plain")):
            every += (number for step in _traced(probe, "plain")[0].steps for number in step[1])
        self.known = Numbers(every)


def _traced(probe: Probe, name: str) -> tuple[Recorder, dict[int, str]]:
    solution, recorder, texts, names = probe.package.solution(name), Recorder(), {}, {}
    for at, (path, text) in enumerate(solution.listing.texts.items()):
        texts[path], own = _rewrite(text, at << 20)
        names.update(own)
    with suppress(ArithmeticError, ValueError):
        hooks = {NOTE: recorder.note, BIND: recorder.bind}
        solution.rewritten(name, texts, hooks).call(probe.values)
    return recorder, names


@cache
def _rewrite(text: str, first: int) -> tuple[str, dict[int, str]]:
    """A module that records itself, and the name of each site that binds a variable."""
    tree, names = ast.parse(text), {}
    for site, node in enumerate(Rewriter(tree, first).nodes, first):
        # A helper's parameter names a step only if it is not a mere `x`.
        if isinstance(node, ast.Name) or (isinstance(node, ast.arg) and node.arg not in "abxy"):
            names[site] = node.id if isinstance(node, ast.Name) else node.arg
    return ast.unparse(tree), names
