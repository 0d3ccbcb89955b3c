"""Run a program on a task's tests and add the results up."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from enum import Enum, auto

from mljudge.errors import JudgeError
from mljudge.judging.trial import LimitTooLow, Progress, Trial
from mljudge.packages.task import Tally, Task
from mljudge.problem import SAMPLE
from mljudge.results import GroupScore, Report, Test, TestResult, Verdict, tidy
from mljudge.runner import CompileError, Program
from mljudge.runner.turns import AT_ONCE, Turns


class Stop(Enum):
    """When to skip the remaining tests. Breaking a limit is slow, so it is never repeated much."""

    AT_FAILURE = auto()
    AT_LIMIT = auto()
    # After a broken limit, skip only the rest of that group, so that every group's score is exact.
    GROUP_AT_LIMIT = auto()


def grade(
    task: Task,
    program: Program,
    stop: Stop = Stop.AT_LIMIT,
    progress: Progress | None = None,
    turns: Turns = AT_ONCE,
) -> Report:
    """The report on a program. It does not depend on how many tests run at once.

    A task with a scoring of its own decides for itself what to skip, whatever `stop` says.
    """
    tally, message = None, ""
    with closing(Trial(task, program, progress, turns)) as trial:
        try:
            program.prepare()
            if task.scoring and task.scoring.tests == task.tests:
                with suppress(LimitTooLow):
                    tally = task.scoring.tally(trial.scored)
            else:
                _in_order(task, stop, trial.result)
        except CompileError as error:
            tally, message = Tally(Verdict.CE, {}), str(error)
        except JudgeError as error:
            tally, message = Tally(Verdict.JE, {}), str(error)
    tally = tally or _tally(task, trial.results)
    groups = _groups(task, trial.results, tally.scores)
    return Report(task.name, tally.verdict, tuple(trial.results), tuple(groups), message)


def _in_order(task: Task, stop: Stop, run: Callable[[Test], TestResult]) -> None:
    given_up = set()
    for test in task.tests:
        if test.group not in given_up:
            result = run(test)
            failed = stop == Stop.AT_FAILURE and result.verdict != Verdict.AC
            if failed or result.execution.exceeded:
                # A program that breaks a limit on a sample would do so in every group.
                if stop != Stop.GROUP_AT_LIMIT or test.group == SAMPLE:
                    return
                given_up.add(test.group)


def _tally(task: Task, results: list[TestResult]) -> Tally:
    verdict = next((r.verdict for r in results if r.verdict != Verdict.AC), Verdict.AC)
    if task.all_or_nothing and verdict != Verdict.AC:
        return Tally(verdict, {})
    shares = dict.fromkeys(task.points, 1.0)
    for result in results:
        shares[result.test.group] = min(result.score, shares[result.test.group])
    paying = [name for name, points in task.points.items() if points]
    if paying and shares.get(SAMPLE) == 0 and all(shares[name] == 1 for name in paying):
        shares[min(paying, key=task.points.__getitem__)] = 0  # No full marks for a wrong answer.
    skipped = Counter(test.group for test in task.tests) - Counter(r.test.group for r in results)
    earned = {name: points * shares[name] for name, points in task.points.items()}
    return Tally(verdict, {name: score for name, score in earned.items() if not skipped[name]})


def _groups(
    task: Task, results: list[TestResult], scores: dict[str, float]
) -> Iterator[GroupScore]:
    totals = Counter(test.group for test in task.tests)
    passed = Counter(result.test.group for result in results if result.verdict == Verdict.AC)
    for name, points in task.points.items():
        yield GroupScore(name, passed[name], totals[name], tidy(scores.get(name, 0)), tidy(points))
