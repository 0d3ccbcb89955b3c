"""Work out a submission's score, group by group, asking only for the results that count."""

import math
from collections.abc import Callable
from typing import NamedTuple

from mljudge.packages.icpc import groups
from mljudge.packages.icpc.cases import Folder
from mljudge.packages.icpc.config import Config
from mljudge.packages.icpc.groups import ANY_ACCEPTED, IGNORE_SAMPLE, SCORE_MODES, Group, Scores
from mljudge.packages.icpc.jury import Jury, ending
from mljudge.packages.task import Tally
from mljudge.problem import SAMPLE
from mljudge.results import TestResult, Verdict

GRADER = "graders"
SECRET = "secret"
_SLACK = 1e-9
# The format's verdicts, the worst first.
_CODES = {Verdict.RE: "RTE", Verdict.MLE: "RTE", Verdict.TLE: "TLE", Verdict.OLE: "WA"}
_CODES |= {Verdict.WA: "WA", Verdict.AC: "AC"}
_VERDICTS = {"RTE": Verdict.RE, **{verdict.name: verdict for verdict in _CODES}}


class Mark(NamedTuple):
    """The format's own result for a test or a group. There, part of the score is still AC."""

    verdict: Verdict
    score: float


class Scheme:
    """A package's rules of scoring. `is_plain` if they only ask that every test be passed.

    `points` is by the groups that a report shows, whose scores add up to the whole. They are all 0
    if there is no highest score.
    """

    def __init__(self, config: Config, data: Folder) -> None:
        self._config = config
        self.has_graders = config.legacy or groups.has_graders(data)
        if self.has_graders:
            self.root = groups.graded_group(config, data, [config.grading])
        elif config.scoring:
            self.root = groups.aggregated_group(data)
        else:
            self.root = Group("", [], (), 0)
        lenient = {IGNORE_SAMPLE, ANY_ACCEPTED, "always_accept"}
        self.has_own_grader = any(group.custom for group in self.root.groups())
        unusual = any(lenient.intersection(group.flags) for group in self.root.groups())
        # With points but no `type: scoring`, the flags would give a partial solution full marks.
        unusual &= all(group.worth == 1 for group in self.root.groups())
        self.is_plain = not (config.scoring or unusual or self.has_own_grader)
        self._parts = self._summands() if config.scoring else {}
        points = self._parts or {SECRET: self.root.best if config.scoring else 100}
        if config.minimise or not math.isfinite(sum(points.values())):
            points = dict.fromkeys(points, 0)
        self.points = {SAMPLE: 0.0} | points

    def _summands(self) -> dict[str, float]:
        """The best score of each part, if the whole is a sum of parts."""

        def adds(group: Group) -> bool:
            return not group.custom and group.mode(SCORE_MODES) == "sum"

        root = self.root
        *samples, secret = (item for item in root.items if isinstance(item, Group))
        if root.custom or not (IGNORE_SAMPLE in root.flags or adds(root)):
            return {}
        inner = [item for item in secret.items if isinstance(item, Group)]
        parts = inner if adds(secret) and len(inner) == len(secret.items) else [secret]
        counted = [] if IGNORE_SAMPLE in root.flags else samples
        bests = {group.name: group.best for group in counted + parts}
        return bests if sum(bests.values()) <= root.best + _SLACK else {}

    def group_of(self, test_name: str) -> str:
        """The group under which a report shows a test."""
        top, inner = test_name.split("/")[:2]
        return f"{top}/{inner}" if f"{top}/{inner}" in self._parts else top

    def marks(self, jury: Jury, result_of: Callable[[str], TestResult]) -> dict[str, Mark]:
        """The mark of each test and each group that is reached, by name. The whole is named ""."""
        marks: dict[str, Mark] = {}

        def mark_of(group: Group) -> Mark:
            # A group that is required and is not there, such as no samples, has no test to fail.
            if any(marks[name].verdict != Verdict.AC for name in group.requires if name in marks):
                return Mark(Verdict.WA, 0)
            found = []
            for item in group.items:
                if isinstance(item, Group):
                    mark = marks[item.name] = mark_of(item)
                else:
                    mark = marks[f"{item}.in"] = _test_mark(jury, group, result_of(item))
                found.append(mark)
                if group.breaks and mark.verdict != Verdict.AC:
                    break
            return _custom(jury, group, found) if group.custom else _default(group, found)

        marks[""] = mark_of(self.root)
        return marks

    def is_full(self, whole: Mark) -> bool:
        """Whether a submission with this mark could do no better."""
        reached = 0 < sum(self.points.values()) <= whole.score + _SLACK
        return whole.verdict == Verdict.AC and (reached or not self._config.scoring)

    def tally(self, marks: dict[str, Mark]) -> Tally:
        """Marks as a report has them, where failing a test that counts is never AC."""
        whole = marks[""]
        if whole.verdict != Verdict.AC:
            return Tally(whole.verdict, {})
        tests = (mark.verdict for name, mark in marks.items() if name.endswith(".in"))
        verdict = next((one for one in tests if one != Verdict.AC), Verdict.AC)
        if self.has_graders and self.is_full(whole):
            verdict = Verdict.AC
        scores = {name: marks[name].score for name in self._parts if name in marks}
        return Tally(verdict, scores or {SECRET: whole.score if self._config.scoring else 100})


def _test_mark(jury: Jury, group: Group, result: TestResult) -> Mark:
    if result.verdict != Verdict.AC:
        return Mark(result.verdict, group.reject_score)
    if group.scores == Scores.IGNORED:
        return Mark(Verdict.AC, group.worth)
    score = group.worth * result.score if result.points is None else result.points
    lead = f"the output validator gave {result.test.name}"
    if group.scores == Scores.FORBIDDEN and (result.points is not None or result.score != 1):
        raise jury.failure(f"{lead} a score, but {group.name} is pass-fail")
    if not math.isfinite(score):
        raise jury.failure(f"{lead} no score.txt, but {group.name} has no max_score")
    if group.scores == Scores.BOUNDED and not 0 <= score <= group.worth + _SLACK:
        raise jury.failure(f"{lead} the score {score:g}, but it is worth {group.worth:g}")
    return Mark(Verdict.AC, score)


def _default(group: Group, marks: list[Mark]) -> Mark:
    marks = marks[-1:] if IGNORE_SAMPLE in group.flags else marks
    failures = [mark.verdict for mark in marks if mark.verdict != Verdict.AC]
    mode = group.mode(groups.VERDICT_MODES)
    if mode == "always_accept" or (ANY_ACCEPTED in group.flags and len(failures) < len(marks)):
        failures = []
    elif mode != "first_error":
        failures.sort(key=list(_CODES).index)
    score = group.combined([mark.score for mark in marks])
    return Mark(failures[0] if failures else Verdict.AC, score)


def _custom(jury: Jury, group: Group, marks: list[Mark]) -> Mark:
    lines = "".join(f"{_CODES[mark.verdict]} {mark.score}\n" for mark in marks)
    run, _ = jury.run(GRADER, lines.encode(), group.flags, {})
    lead = f"the grader failed on data/{group.name}"
    if run.exit_status or run.exceeded:
        raise jury.failure(f"{lead}: {ending(run, run.stderr)}")
    try:
        code, number = run.stdout.decode().split()
        if math.isfinite(score := float(number)):
            return Mark(_VERDICTS[code], score)
    except (ValueError, KeyError):
        pass
    raise jury.failure(f"{lead}: it printed {run.stdout[:80]!r}, not a verdict and a score")
