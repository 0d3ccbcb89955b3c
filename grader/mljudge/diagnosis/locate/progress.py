"""Among edits that cure nothing, find one that is a step forward. There may be two faults."""

from collections.abc import Sequence

import numpy as np

from mljudge.diagnosis.locate.code import Edit
from mljudge.diagnosis.locate.lab import Lab
from mljudge.diagnosis.locate.probes import Probe
from mljudge.diagnosis.locate.study import Study
from mljudge.diagnosis.locate.truth import Numbers

LEAST_STEPS = 1  # Of the reference's, that must appear.
LEAST_SHARE = 0.2  # Of the wrong words, that must come right.


def harmless(study: Study, outputs: dict[Edit, bytes | None]) -> list[Edit]:
    """The first edit for each new output that spoils no right word, the most improved first."""
    probe, old = study.probe, study.trace.output
    wrong, firsts = set(probe.misses(old or b"")), dict[bytes, Edit]()
    for edit, output in outputs.items():
        if output is not None and output != old:
            firsts.setdefault(output, edit)
    left = {edit: set(probe.misses(output)) for output, edit in firsts.items()}
    return sorted((edit for edit in left if left[edit] <= wrong), key=lambda edit: len(left[edit]))


def by_steps(lab: Lab, study: Study, edits: list[Edit]) -> Edit | None:
    """The edit that brings about the most of the reference's missing steps, and loses none."""
    if not study.missing:
        return None
    steps, missing = study.truth.steps, set(study.missing)
    numbers = [number for step in steps for number in step.numbers]
    sizes = np.array([len(step.numbers) for step in steps])
    weights = np.repeat(1 / sizes, sizes)
    wanted = np.repeat([at in missing for at in range(len(steps))], sizes)
    made = lab.numbers(study.code, [(edit, study.probe) for edit in (None, *edits)])
    before, *after = (Numbers(own).find(numbers) >= 0 for own in made)
    wanted &= study.own.find(numbers) < 0
    gains = [round(weights @ (now & wanted) - 2 * weights @ (before & ~now), 6) for now in after]
    return edits[gains.index(max(gains))] if max(gains, default=0) >= LEAST_STEPS else None


def by_outputs(lab: Lab, study: Study, edits: list[Edit], probes: Sequence[Probe]) -> Edit | None:
    """The edit that mends the most words of several outputs, if it spoils next to none."""
    tries = [(edit, probe) for edit in (None, *edits) for probe in probes]
    wrong: dict[Edit | None, set[tuple[Probe, int]]] = {edit: set() for edit, _ in tries}
    for (edit, probe), output in zip(tries, lab.outputs(study.code, tries)):
        wrong[edit].update((probe, at) for at in probe.misses(output or b""))
    before = wrong[None]
    gains = [len(before - wrong[edit]) - 4 * len(wrong[edit] - before) for edit in edits]
    enough = max(3, LEAST_SHARE * len(before))
    return edits[gains.index(max(gains))] if max(gains, default=0) >= enough else None
