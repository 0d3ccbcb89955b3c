"""Search for one small edit that cures a program, or for one that cures a part of it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mljudge.diagnosis.locate.code import Code, Edit
from mljudge.diagnosis.locate.edits import ranked
from mljudge.diagnosis.locate.lab import Lab
from mljudge.diagnosis.locate.probes import MOST_BYTES, Probe, probes_from, size_of
from mljudge.diagnosis.locate.study import Study
from mljudge.diagnosis.locate.truth import Numbers, Truth
from mljudge.packages.native.package import Package
from mljudge.results import Report, Test, Verdict

# The budget is in units of work: one for each expression evaluated, and some for setting up.
WORK, SETUP_WORK, ARRAY_WORK, MOST_EDITS = 16_000_000, 3_500, 40, 4_000
ROUNDS = 0.03, 0.12, 0.4, 1.0  # The share of the edits that has been tried after each.
MOST_SURVIVORS, MOST_CONFIRMED, MOST_FOLLOWED = 60, 4, 120
# The report on a program's text when it is judged as any submission is, up to its first failure.
Judge = Callable[[str, Sequence[Test]], Report]


class Outcome(NamedTuple):
    """A `cure` passes every test. A step `forward` only makes more of the right values appear."""

    study: Study
    cure: Edit | None = None
    forward: Edit | None = None


class Search:
    """The budget counts evaluations, so the same program always gets the same result."""

    def __init__(self, package: Package, tests: Sequence[Test], lab: Lab, judge: Judge) -> None:
        self._package, self._tests, self._lab, self._judge = package, tests, lab, judge
        self._probes, self._larger = probes_from(package, tests)
        self._truths: dict[Probe, Truth] = {}
        self._confirmations = MOST_CONFIRMED

    def failing(self, code: Code, probes: Sequence[Probe]) -> list[Probe]:
        """The probes that a program fails."""
        outputs = self._lab.outputs(code, [(None, probe) for probe in probes])
        return [probe for probe, output in zip(probes, outputs) if not probe.accepts(output)]

    def study(self, code: Code) -> Study | None:
        """A trace on the most telling probe that a program fails, if there is one."""
        failing = self.failing(code, self._probes)
        failing = failing or self.failing(code, [Probe(self._package, t) for t in self._larger])
        if not failing:
            return None
        if not failing[0].generic:
            blurred = filter(None, (probe.blurred() for probe in failing[:3]))
            failing[:0] = self.failing(code, list(blurred))[:1]
        self._probes[:] = dict.fromkeys([*failing, *self._probes])
        probe = failing[0]
        trace, verdict = self._lab.trace(code, probe), self._judge(code.text, [probe.test]).verdict
        # The lab is not quite a process of the program's own, so what it shows is checked.
        if verdict == Verdict.AC or (verdict == Verdict.WA and trace.crash) or not trace.kinds:
            return None
        if probe not in self._truths:
            self._truths[probe] = Truth(probe)
        return Study(code, probe, trace, self._truths[probe])

    def run(self, study: Study, share: float = 1) -> Outcome:
        """Try edits, the likeliest first, with a share of the budget."""
        code, probe = study.code, study.probe
        self._lab.fuel = 1000 + 2 * min(study.trace.events, 5000)
        edits = list(ranked(study, min(int(share * WORK / _work(study)), int(share * MOST_EDITS))))
        outputs: dict[Edit, bytes | None] = {}
        passes: dict[Edit, int] = {}
        for done in ROUNDS:
            batch = edits[len(outputs) : round(done * len(edits))]
            outputs.update(zip(batch, self._lab.outputs(code, [(edit, probe) for edit in batch])))
            survivors = [edit for edit in batch if probe.accepts(outputs[edit])]
            for edit in self._screened(code, survivors, passes):
                if self._is_cure(code, edit):
                    return Outcome(study, cure=edit)
        return Outcome(study, forward=self._forward(study, outputs, passes))

    def _screened(self, code: Code, edits: list[Edit], passes: dict[Edit, int]) -> Iterator[Edit]:
        """The edits that pass every probe. `passes` gets the number that each one passed."""
        others = self._probes[1:]
        passes.update(dict.fromkeys(edits, 1))
        edits = self._passing(code, edits[: 5 * MOST_SURVIVORS], others[:3], passes)
        edits = self._passing(code, edits[:MOST_SURVIVORS], others[3:8], passes)
        for start in range(0, min(len(edits), 15), 3):
            yield from self._passing(code, edits[start : start + 3], self._probes[9:], passes)

    def _passing(
        self, code: Code, edits: list[Edit], probes: list[Probe], passes: dict[Edit, int]
    ) -> list[Edit]:
        tries = [(edit, probe) for edit in edits for probe in probes]
        failed = set()
        for (edit, probe), output in zip(tries, self._lab.outputs(code, tries)):
            if probe.accepts(output):
                passes[edit] += 1
            else:
                failed.add(edit)
        return [edit for edit in edits if edit not in failed]

    def _is_cure(self, code: Code, edit: Edit) -> bool:
        if not self._confirmations:
            return False
        self._confirmations -= 1
        report = self._judge(code.edited(edit), self._tests)
        if (failure := report.first_failure) and size_of(failure.test) <= MOST_BYTES:
            self._probes.append(Probe(self._package, failure.test))
        return report.verdict == Verdict.AC

    def _forward(
        self, study: Study, outputs: dict[Edit, bytes | None], passes: dict[Edit, int]
    ) -> Edit | None:
        """The edit that brings the most missing numbers about, and loses none that were right."""
        probe, old = study.probe, study.trace.output
        wrong = set(probe.misses(old or b""))
        distinct = {output: edit for edit, output in reversed(outputs.items()) if output != old}
        distinct.pop(None, None)
        order = {edit: at for at, edit in enumerate(outputs)}
        left = {edit: set(probe.misses(output or b"")) for output, edit in distinct.items()}
        chosen = sorted(
            (edit for edit in left if left[edit] <= wrong),
            key=lambda edit: (len(left[edit]), order[edit]),
        )[: min(MOST_FOLLOWED, WORK // 25 // _work(study))]
        steps = study.truth.steps
        missing = [number for at in study.missing for number in steps[at].numbers]
        sizes = [len(steps[at].numbers) for at in study.missing]
        if not missing:
            better = [edit for edit in chosen if len(wrong - left[edit]) >= max(3, len(wrong) / 3)]
            return max(passes, key=passes.__getitem__, default=next(iter(better), None))
        import numpy as np

        weights = np.repeat(1 / np.array(sizes), sizes) * (study.own.find(missing) < 0)
        gains = {}
        for edit, numbers in zip(
            chosen, self._lab.numbers(study.code, [(e, probe) for e in chosen])
        ):
            gains[edit] = round(float(weights[Numbers(numbers).find(missing) >= 0].sum()), 6)
        best = max(gains, key=lambda edit: (gains[edit], -order[edit]), default=None)
        study.gain = best and gains[best]
        return best if best and gains[best] >= 1 else None


def _work(study: Study) -> int:
    """What one run of an edited program costs."""
    forms = {kind.form for kind in study.kinds.values()}
    weight = ARRAY_WORK // 4 if forms & {"array", "tensor"} else 1
    words = len(study.probe.input.split()) + len(study.probe.answer.split())
    return SETUP_WORK + weight * study.trace.events + 8 * words
