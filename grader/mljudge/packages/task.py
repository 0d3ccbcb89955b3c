"""What grading needs to know of a problem, whichever loader it came from."""

from collections.abc import Callable, Generator, Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from mljudge.packages.native.package import Package
from mljudge.problem import SAMPLE
from mljudge.results import Execution, Limits, Test, TestResult, Verdict
from mljudge.values.rules import RIGHT, Judgement

if TYPE_CHECKING:
    from mljudge.runner import Program, Source


class Ruling(NamedTuple):
    """What a package's validator says of a run. `fault` is None if it accepts it.

    An accepted run earns `points` if they are given, and otherwise `share` of the test's worth.
    """

    fault: str | None
    judge_message: str = ""
    share: float = 1
    points: float | None = None


class Referee(Protocol):
    """Runs tests that are more than an input and a check of the output."""

    def attempts(
        self, program: "Program", tests: Sequence[Test]
    ) -> Generator[tuple[Execution, Ruling], None, None]:
        """Each test's run, in order. The ruling on a run that ended badly counts for nothing."""

    def identity(self, test: Test) -> Hashable:
        """Something that is equal for tests whose results must be the same."""


class Tally(NamedTuple):
    """A verdict, and a score for each group."""

    verdict: Verdict
    scores: dict[str, float]


class Scoring(NamedTuple):
    """`tally` asks for the results that it needs, in test order. It holds only for `tests`."""

    tests: Sequence[Test]
    tally: Callable[[Callable[[Test], TestResult]], Tally]


class Admission(NamedTuple):
    """The forms in which to try a source, the preferred first, and a note for some verdicts."""

    sources: list["Source"]
    notes: dict[Verdict, str]


class Task(NamedTuple):
    """`check` judges a test's output. `points` is by group, in test order.

    `package` is the declared problem behind the task; an ICPC package has none. If `full_limits` is
    set, the time limit is only a lower bound, and calling it works out the real one.
    """

    name: str
    title: str
    limits: Limits
    tests: Sequence[Test]
    points: dict[str, float]
    check: Callable[[Test, bytes], Judgement]
    package: Package | None = None
    full_limits: Callable[[], Limits] | None = None
    # Set where the tests are secret: it gives others, of which anything may be told.
    public: Callable[[], Sequence[Test]] | None = None
    referee: Referee | None = None
    # Without it, a group earns its points times the lowest share among its tests.
    scoring: Scoring | None = None
    all_or_nothing: bool = False  # A failure in any group forfeits every point.
    admit: Callable[["Source"], Admission] | None = None  # It may raise CompileError.

    def unchecked(self, test: Test) -> "Task":
        """The task of running on one input, where any output will do."""
        tests, points = [test], {test.group: 0.0}
        return self._replace(tests=tests, points=points, check=lambda *_: RIGHT, referee=None)

    def shown(self) -> "Task":
        """The task on its public tests, all of which count as samples."""
        tests = [test._replace(group=SAMPLE) for test in (self.public or tuple)()]
        return self._replace(tests=tests, points={SAMPLE: 0}, public=None)

    def settled(self) -> "Task":
        """The task under its real time limit."""
        if self.full_limits is None:
            return self
        return self._replace(limits=self.full_limits(), full_limits=None)


def package_task(package: Package, tests: Sequence[Test] | None = None) -> Task:
    """A declared problem as a task: on its stored tests, or on others."""
    problem = package.problem
    tests = package.tests() if tests is None else tests
    declared = {group.name: group.points for group in problem.groups}
    points: dict[str, float] = {test.group: declared.get(test.group, 100) for test in tests}
    return Task(package.slug, problem.title, problem.limits, tests, points, package.check, package)
