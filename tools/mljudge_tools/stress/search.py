"""Drive a submission with generated inputs until it fails or the time is up."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from random import Random
from typing import NamedTuple

from mljudge.diagnosis.observations import SMALLEST
from mljudge.errors import PackageError
from mljudge.judging import explained
from mljudge.judging.grading import grade
from mljudge.judging.remarks import remarked
from mljudge.judging.verdicts import result_of
from mljudge.packages.native.answers import audit, true_outputs
from mljudge.packages.native.package import Package
from mljudge.packages.task import package_task
from mljudge.problem import Values
from mljudge.results import Report, Test, TestResult, Verdict
from mljudge.runner import CompileError, Program, Source
from mljudge.submissions.calls import as_call
from mljudge.submissions.preparing import prepare
from mljudge.submissions.running import start, takes_of
from mljudge.submissions.submission import Submission
from mljudge.values.outputs import answer_text
from mljudge.values.text import write
from mljudge_tools.authoring.corner_tests import fairness
from mljudge_tools.stress.shrinking import Shrinker

SHRINK_SECONDS = 3.0
GROUP = "stress"


class Outcome(NamedTuple):
    """`failure` is the shrunk case. `report` has the verdict and its diagnosis."""

    cases: int
    seconds: float
    failure: TestResult | None
    report: Report
    call: str | None = None  # Python that calls a function on the shrunk case.


class _Search:
    def __init__(self, package: Package, program: Program, progress: Callable[[str], None]) -> None:
        self.package, self.program, self.progress = package, program, progress
        self.task = package_task(package, [])
        self.cases = 0

    def test(self, values: Values) -> Test | None:
        data = write(self.package.problem.inputs, values)
        try:
            truth = true_outputs(self.package, values, len(data))
        except PackageError:
            return None  # An extreme input with no finite answer says nothing of the submission.
        return Test("shrunk", GROUP, data, answer_text(self.package.problem.rule, values, truth))

    def is_fair(self, values: Values) -> bool:
        """Whether every right program must give the same answer."""
        return fairness(self.package).admits(values) is not None

    def find(self, stream: Iterator[Values], deadline: float) -> tuple[Values, TestResult] | None:
        sent: deque[tuple[Values, Test]] = deque()

        def feed() -> Iterator[bytes]:
            for values in stream:
                if test := self.test(values):
                    sent.append((values, test))
                    yield test.input()
                if time.monotonic() > deadline:
                    return

        with closing(self.program.run_all(feed())) as executions:
            for execution in executions:
                values, test = sent.popleft()
                self.cases += 1
                self.progress(f"Searching: {self.cases} cases")
                result = result_of(self.task, test, execution)
                if result.verdict != Verdict.AC and self.is_fair(values):
                    return values, result
                if time.monotonic() > deadline:
                    break
        return None

    def shrink(self, values: Values, failure: TestResult) -> TestResult:
        deadline = time.monotonic() + SHRINK_SECONDS

        def fails(candidate: Values) -> bool:
            nonlocal failure
            if time.monotonic() + failure.execution.wall_seconds > deadline:
                raise TimeoutError
            if not (test := self.test(candidate)):
                return False
            result = result_of(self.task, test, self.program.run(test.input_data))
            if result.verdict != failure.verdict or not self.is_fair(candidate):
                return False
            failure = result
            self.progress(f"Shrinking: {len(test.input().split())} values")
            return True

        with suppress(TimeoutError):
            Shrinker(self.package.problem, values, fails).run()
        return failure

    def run(self, submission: Submission, seed: str, seconds: float) -> Outcome:
        # Hypothesis takes a while to import; the fork server starts meanwhile.
        from mljudge_tools.authoring.strategies import searching
        from mljudge_tools.stress.inputs import inputs

        package, stored = self.package, self.package.tests()
        # Compiling and preloading, which the first case waits for, are not search time.
        found = self.find(iter([package.parse(stored[0].input())]), 0)
        began = time.monotonic()
        with searching():
            found = found or self.find(inputs(package, Random(seed)), began + seconds)
        elapsed = time.monotonic() - began
        failure = found and self.shrink(*found)
        takes = takes_of(self.program)
        alone = Report(package.slug, failure.verdict if failure else Verdict.AC, (), ())
        report = remarked(
            self.task, submission, alone._replace(tests=(failure,) if failure else ()), takes
        )
        if not failure:
            return Outcome(self.cases, elapsed, None, report)
        failure, call = report.tests[0], None
        if takes:
            values = package.parse(failure.test.input())
            call = as_call(submission.function, takes, package.problem, values)
        if failure.verdict != Verdict.TLE:
            # One tiny case fits many mistakes, so the stored tests give the diagnosis its evidence.
            unshrunk = [found[1].test._replace(name="found")] if found else []
            task = package_task(package, [failure.test, *unshrunk, *stored])
            graded = remarked(task, submission, grade(task, self.program), takes)
            report = explained(task, submission, graded)._replace(verdict=failure.verdict)
            notes = tuple(note for note in report.observations if not note.startswith(SMALLEST))
            report = report._replace(observations=notes)  # The smallest failure is shown whole.
        return Outcome(self.cases, elapsed, failure, report, call)


def stress(
    package: Package,
    source: Source,
    seed: str,
    seconds: float,
    *,
    jobs: int | None = None,
    sandbox: bool = True,
    progress: Callable[[str], None] = lambda _: None,
) -> Outcome:
    """Search for `seconds`. The same seed tries the same inputs in the same order."""
    task = package_task(package)
    audit(package, task.tests[0])
    try:
        submission = prepare(source, task)
        with start(submission, task, jobs=jobs, sandbox=sandbox) as program:
            return _Search(package, program, progress).run(submission, seed, seconds)
    except CompileError as error:
        return Outcome(0, 0, None, Report(package.slug, Verdict.CE, (), (), str(error)))
