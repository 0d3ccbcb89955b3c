"""Check that an ICPC package's submissions get the verdicts that they are filed under."""

from collections.abc import Sequence
from typing import NamedTuple

from mljudge.errors import JudgeError
from mljudge.judging.admitting import best_report
from mljudge.judging.grading import grade
from mljudge.packages.icpc import time_limit
from mljudge.packages.icpc.loader import OpenIcpc
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.programs import Unusable
from mljudge.packages.icpc.submissions import Rule, read_submissions
from mljudge.packages.task import Task
from mljudge.results import Limits, Report, Verdict
from mljudge.runner import Program, Source
from mljudge.views.text import seconds
from mljudge_tools.authoring.findings import Check
from mljudge_tools.authoring.icpc_rules import faults_of, still_needed


class Bench(NamedTuple):
    """A package that is ready to judge. The task's time limit is the generous one for trials."""

    opened: OpenIcpc
    task: Task
    jobs: int | None

    @property
    def package(self) -> IcpcPackage:
        return self.opened.package

    def program(self, source: Source, limits: Limits) -> Program:
        """A program to run as the package's others are."""
        return Program(source, limits, jobs=self.jobs, sandbox=self.opened.sandbox)

    def judge(self, task: Task, source: Source, rules: Sequence[Rule] = ()) -> Report:
        """The report on a source, with any skipped tests that these rules still need."""

        def run(form: Source) -> Report:
            with self.program(form, task.limits) as program:
                report = grade(task, program)
                while report.verdict != Verdict.JE and (
                    tests := still_needed(self.package, report, rules)
                ):
                    more = grade(task._replace(tests=tests), program)
                    report = (
                        more
                        if more.verdict == Verdict.JE
                        else report._replace(tests=report.tests + more.tests)
                    )
            return report

        report = best_report(task, source, run)
        if report.verdict == Verdict.JE:
            raise JudgeError(report.message)
        return report


def check_submissions(bench: Bench, catches: dict[str, Report]) -> list[Check]:
    """The time limit, then each folder. The report on each rejected program goes into `catches`."""
    package = bench.package
    timed, limit, timing_check = _time(bench)
    task = bench.task._replace(limits=package.config.limits(limit))
    met: dict[str, list[str]] = {}
    faults: dict[str, list[str]] = {"accepted": []}
    skipped = []
    submissions = read_submissions(package)
    if not any(submission.name.startswith("accepted/") for submission in submissions):
        faults["accepted"].append("submissions/accepted: there is no solution in it")
    for submission in submissions:
        name, rules = submission.name, submission.rules
        source = submission.source(package)
        if isinstance(source, Unusable):
            skipped.append(f"{name}: {source.reason}")
            continue
        report = timed.get(name) or bench.judge(task, source, rules)
        found = [f"{name} {fault}" for fault in faults_of(bench.opened, submission, report)]
        folder, _, program = name.partition("/")
        faults.setdefault(folder, []).extend(found)
        met.setdefault(folder, []).append(program + f" ({report.score})" * package.config.scoring)
        if report.first_failure:
            catches[name] = report
        if not (found or package.config.legacy) and _is_borderline(
            bench, task, source, rules, report
        ):
            factor = package.config.timing.too_slow_factor
            timing_check.faults.append(f"{name} is too slow, but not by a factor of {factor:g}")
    checks = [timing_check]
    for folder, found in faults.items():
        if found or folder in met:
            note = f"{folder}: {', '.join(met.get(folder, []))}"
            checks.append(Check("submissions", note, found))
    if skipped:
        checks.append(Check("submissions", "\n".join(skipped), [], skipped=True))
    return checks


def _time(bench: Bench) -> tuple[dict[str, Report], float, Check]:
    """The trials' reports that also hold under the time limit, that limit, and the check on it."""
    config = bench.package.config
    stated, factor = config.timing.stated_seconds, config.timing.accepted_factor
    task = bench.task._replace(limits=config.limits(stated)) if stated else bench.task
    trials = time_limit.trials(bench.package)
    reports = [bench.judge(task._replace(tests=trial.tests), trial.source) for trial in trials]
    times = [time_limit.slowest_seconds(r.execution for r in report.tests) for report in reports]
    limit = stated or time_limit.derive(bench.package, trials, times)
    note, faults = f"{limit:g} s, {'as stated' if stated else 'derived'}", []
    if measured := [(time, trial.name) for time, trial in zip(times, trials) if time is not None]:
        slowest, name = max(measured)
        note += f"; {name} takes {seconds(slowest)}"
        if slowest * factor > limit and not config.legacy:
            faults.append(f"{note}, so the limit is under {factor:g} times that")
    timed = {
        trial.name: report
        for trial, report in zip(trials, reports)
        if len(report.tests) == len(task.tests) or report.verdict == Verdict.CE
    }
    return timed, limit, Check("time limit", note, faults)


def _is_borderline(
    bench: Bench, task: Task, source: Source, rules: list[Rule], report: Report
) -> bool:
    """Whether a submission that must be too slow would fit a limit wider by the safety margin."""
    config = bench.package.config
    wider = config.limits(task.limits.cpu_seconds * config.timing.too_slow_factor)
    fitted = {result.test.name for result in report.tests if result.verdict != Verdict.TLE}
    for rule in filter(lambda rule: rule.bounds_from_above, rules):
        tests = [test for test in task.tests if rule.covers(test.name) and test.name not in fitted]
        again = bench.judge(task._replace(tests=tests, limits=wider), source)
        if all(result.verdict != Verdict.TLE for result in again.tests):
            return True
    return False
