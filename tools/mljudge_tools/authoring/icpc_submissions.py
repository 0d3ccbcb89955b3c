"""Check that an ICPC package's submissions get the verdicts that they are filed under."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mljudge.errors import JudgeError
from mljudge.judging.grading import Stop, grade
from mljudge.packages.icpc import time_limit
from mljudge.packages.icpc.output_validator import OutputValidator
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.programs import Unusable
from mljudge.packages.icpc.submissions import Rule, read_submissions
from mljudge.packages.task import Task
from mljudge.results import Report, Test, TestResult, Verdict
from mljudge.runner import Program, Source
from mljudge.views.text import excerpt, seconds
from mljudge_tools.authoring.findings import Check


class Bench(NamedTuple):
    """A package that is ready to judge. The task's time limit is the generous one for trials."""

    package: IcpcPackage
    task: Task
    validator: OutputValidator
    jobs: int | None
    sandbox: bool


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
        report = timed.get(name) or _judge(bench, task, source, rules)
        found = [f"{name} {fault}" for fault in _faults(bench, report, rules)]
        folder, _, program = name.partition("/")
        faults.setdefault(folder, []).extend(found)
        met.setdefault(folder, []).append(program)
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
    reports = [_run_trial(bench, task, trial) for trial in trials]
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


def _run_trial(bench: Bench, task: Task, trial: time_limit.Trial) -> Report:
    with Program(trial.source, task.limits, jobs=bench.jobs, sandbox=bench.sandbox) as program:
        return _raise_judge_error(grade(task._replace(tests=trial.tests), program))


def _judge(bench: Bench, task: Task, source: Source, rules: list[Rule]) -> Report:
    """Run the tests, but once a limit is broken only those that can still change the outcome."""
    with Program(source, task.limits, jobs=bench.jobs, sandbox=bench.sandbox) as program:
        report = last = _raise_judge_error(grade(task, program, Stop.AT_LIMIT))
        tests = task.tests
        while last.tests and (
            tests := _still_needed(bench, report, rules, tests[len(last.tests) :])
        ):
            last = _raise_judge_error(grade(task._replace(tests=tests), program, Stop.AT_LIMIT))
            report = report._replace(tests=report.tests + last.tests)
    return report


def _still_needed(
    bench: Bench, report: Report, rules: list[Rule], tests: Sequence[Test]
) -> list[Test]:
    broken = report.tests[-1].verdict
    undecided = []
    for rule in rules:
        verdicts = {result.verdict for result in _relevant(bench, report, rule)}
        if not verdicts <= rule.permitted:
            return []
        if broken not in rule.permitted or not verdicts & rule.required:
            undecided.append(rule)
    return [test for test in tests if any(rule.covers(test.name) for rule in undecided)]


def _relevant(bench: Bench, report: Report, rule: Rule) -> Iterator[TestResult]:
    for result in report.tests:
        if rule.covers(result.test.name):
            yield result
            # The legacy format stops judging at a rejection.
            if bench.package.config.legacy and result.verdict in rule.required - {Verdict.AC}:
                return


def _faults(bench: Bench, report: Report, rules: list[Rule]) -> Iterator[str]:
    if report.verdict == Verdict.CE:
        yield f"does not compile:\n{excerpt(report.message, lines=4)}"
        return
    for rule in rules:
        results = list(_relevant(bench, report, rule))
        where = "" if rule.patterns == ("*",) else f" in {', '.join(rule.patterns)}"
        if stray := next((r for r in results if r.verdict not in rule.permitted), None):
            yield f"gets {stray.verdict} on {stray.test.name}: {stray.message or 'not permitted'}"
            return
        if not any(rule.covers(test.name) for test in bench.task.tests):
            yield f"has a rule for {', '.join(rule.patterns)}, which matches no test"
        elif results and not any(result.verdict in rule.required for result in results):
            wanted = " or ".join(verdict for verdict in Verdict if verdict in rule.required)
            got = next((r.verdict for r in results if r.verdict != Verdict.AC), Verdict.AC)
            yield f"should get {wanted}{where}, but gets {got}"
        elif rule.message and not any(rule.message in _said(bench, r) for r in results):
            yield f"never draws the message {rule.message!r}{where}"


def _said(bench: Bench, result: TestResult) -> str:
    if result.verdict in (Verdict.AC, Verdict.WA) and result.kept:
        return bench.validator.judge(result.test, result.execution.stdout).judge_message
    return result.message


def _is_borderline(
    bench: Bench, task: Task, source: Source, rules: list[Rule], report: Report
) -> bool:
    """Whether a submission that must be too slow would fit a limit wider by the safety margin."""
    config = bench.package.config
    wider = config.limits(task.limits.cpu_seconds * config.timing.too_slow_factor)
    fitted = {result.test.name for result in report.tests if result.verdict != Verdict.TLE}
    for rule in filter(lambda rule: rule.bounds_from_above, rules):
        tests = [test for test in task.tests if rule.covers(test.name) and test.name not in fitted]
        with Program(source, wider, jobs=bench.jobs, sandbox=bench.sandbox) as program:
            again = grade(task._replace(tests=tests, limits=wider), program, Stop.AT_LIMIT)
        if all(result.verdict != Verdict.TLE for result in _raise_judge_error(again).tests):
            return True
    return False


def _raise_judge_error(report: Report) -> Report:
    if report.verdict == Verdict.JE:
        raise JudgeError(report.message)
    return report
