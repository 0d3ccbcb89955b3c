"""Search for one small edit that cures a program, or for one that cures a part of it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from mljudge.diagnosis.locate import progress
from mljudge.diagnosis.locate.code import Code, Edit
from mljudge.diagnosis.locate.edits import ranked
from mljudge.diagnosis.locate.lab import Lab
from mljudge.diagnosis.locate.probes import MOST_BYTES, Probe, probes_from, size_of
from mljudge.diagnosis.locate.study import Study
from mljudge.diagnosis.locate.suspicion import Suspicion
from mljudge.diagnosis.locate.truth import Truth
from mljudge.packages.native.package import Package
from mljudge.results import Report, Test, Verdict

# The budget is in units of work: each is about one operation on two floats.
WORK, SETUP_WORK = 56_000_000, 12_000
ROUNDS = 0.03, 0.12, 0.4, 1.0  # The share of the edits that has been tried after each.
MOST_SURVIVORS, MOST_SCREENINGS, MOST_CONFIRMED = 40, 12, 4
FOLLOWED = 10  # If none is a cure, one edit in so many is traced.
# The report on a program's text when it is judged as any submission is, up to its first failure.
Judge = Callable[[str, Sequence[Test]], Report]


class Outcome(NamedTuple):
    """A `cure` passes every test. Failing that, `outputs` has each edit's on the study's probe."""

    study: Study
    outputs: dict[Edit, bytes | None]
    cure: Edit | None = None


class Search:
    """The budget counts evaluations, so the same program always gets the same result."""

    def __init__(self, package: Package, tests: Sequence[Test], lab: Lab, judge: Judge) -> None:
        self._package, self._tests, self._lab, self._judge = package, tests, lab, judge
        self._probes, self._larger = probes_from(package, tests)
        self._truth = cache(Truth)
        self._screenings, self._confirmations = MOST_SCREENINGS, MOST_CONFIRMED

    def failing(self, code: Code, probes: Sequence[Probe]) -> list[Probe]:
        """The probes that a program fails. Those that only just show it come last."""
        outputs = zip(probes, self._lab.outputs(code, [(None, probe) for probe in probes]))
        failed = {probe: output for probe, output in outputs if not probe.accepts(output)}
        errors = {probe: probe.error(failed[probe]) for probe in failed if probe.generic}
        faint = max(errors.values(), default=0) / 30
        return sorted(
            failed, key=lambda probe: (not probe.generic, errors.get(probe, faint) < faint)
        )

    def study(self, code: Code) -> Study | None:
        """A trace on the most telling probe that a program fails, if there is one."""
        failing = self.failing(code, self._probes[:12]) or self.failing(code, self._probes[12:])
        failing = failing or self.failing(code, [Probe(self._package, t) for t in self._larger])
        if not failing:
            return None
        if not failing[0].generic:
            blurred = filter(None, (probe.blurred() for probe in failing[:3]))
            failing[:0] = self.failing(code, list(blurred))[:1]
        study = self._studied(code, failing[0])
        if study.trace.crash and {"array", "tensor"} & {kind.form for kind in study.kinds.values()}:
            # Shapes can be told by their names only where the sizes differ.
            varied = max(failing[:12], key=lambda probe: len(set(probe.sizes.values()) - {1}))
            study = self._studied(code, varied)
        elif study.missing and not study.shows_trouble:
            others = (self._studied(code, probe) for probe in failing[1:3])
            study = next((other for other in others if other.shows_trouble), study)
        elif study.losses and 2 in study.probe.sizes.values():
            # Two numbers keep little but their order when they are normalised, which hides a fault.
            generic = (one for one in failing if one.generic)
            wider = min(generic, key=lambda one: [*one.sizes.values()].count(2), default=failing[0])
            other = study if wider is study.probe else self._studied(code, wider)
            study = other if other.share_lost > 3 * study.share_lost else study
        self._probes[:] = dict.fromkeys([study.probe, *failing, *self._probes])
        # The lab is not quite a process of the program's own, so what it shows is checked.
        verdict = self._judge(code.text, [study.probe.test]).verdict
        crash = study.trace.crash
        slow = crash and crash.name == "Stalled" and not study.probe.generic
        misleading = slow or verdict == Verdict.AC or (verdict == Verdict.WA and crash)
        return None if misleading or not (study.kinds or study.crashed_at) else study

    def _studied(self, code: Code, probe: Probe) -> Study:
        return Study(code, probe, self._lab.trace(code, probe), self._truth(probe))

    def run(self, study: Study, share: float = 1) -> Outcome:
        """Try edits, the likeliest first, with a share of the budget."""
        code, probe = study.code, study.probe
        budget = WORK // _work(study)
        edits = list(ranked(Suspicion(study), int(share * budget)))
        outputs: dict[Edit, bytes | None] = {}
        for done in ROUNDS:
            batch = edits[len(outputs) : round(done * len(edits))]
            outputs.update(zip(batch, self._lab.outputs(code, [(edit, probe) for edit in batch])))
            for edit in self._screened(code, [e for e in batch if probe.accepts(outputs[e])]):
                if self._is_cure(code, edit):
                    return Outcome(study, outputs, edit)
        return Outcome(study, outputs)

    def forward(self, outcome: Outcome) -> Edit | None:
        """Of the edits that were tried, one that makes more values right."""
        study, lab = outcome.study, self._lab
        edits = progress.harmless(study, outcome.outputs)
        found = progress.by_steps(lab, study, edits[: len(outcome.outputs) // FOLLOWED])
        if found or study.trace.crash:
            return found
        if not study.missing:  # Whole numbers and words agree by chance, so one input tells little.
            edits += (edit for edit, output in outcome.outputs.items() if output is not None)
        edits = list(dict.fromkeys(edits))[: len(outcome.outputs) // (60 if study.missing else 20)]
        return progress.by_outputs(lab, study, edits, self._probes[:8])

    def _screened(self, code: Code, edits: list[Edit]) -> Iterator[Edit]:
        """The edits that pass every probe. Most of the others fail one of the first few."""
        edits = self._passing(code, edits[: 8 * MOST_SURVIVORS], self._probes[1:3])
        edits = self._passing(code, edits[: 2 * MOST_SURVIVORS], self._probes[3:8])
        for start in range(0, min(len(edits), MOST_SURVIVORS), 2):
            if self._screenings:
                self._screenings -= 1
                yield from self._passing(code, edits[start : start + 2], self._probes[8:])

    def _passing(self, code: Code, edits: list[Edit], probes: list[Probe]) -> list[Edit]:
        tries = [(edit, probe) for edit in edits for probe in probes]
        outputs = zip(tries, self._lab.outputs(code, tries))
        failed = {edit: probe for (edit, probe), output in outputs if not probe.accepts(output)}
        for probe in failed.values():  # What refutes one edit tends to refute the next.
            if self._probes.index(probe) >= 8:
                self._probes.insert(1, self._probes.pop(self._probes.index(probe)))
        return [edit for edit in edits if edit not in failed]

    def _is_cure(self, code: Code, edit: Edit) -> bool:
        if not self._confirmations:
            return False
        self._confirmations -= 1
        report = self._judge(code.edited(edit), self._tests)
        if (failure := report.first_failure) and size_of(failure.test) <= MOST_BYTES:
            self._probes.append(Probe(self._package, failure.test))
        return report.verdict == Verdict.AC


def _work(study: Study) -> int:
    """What one run of an edited program costs."""
    words = len(study.probe.input.split()) + len(study.probe.answer.split())
    return SETUP_WORK + study.trace.work + 20 * words
