"""What grading needs to know of a problem, whichever loader it came from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mljudge.packages.native.package import Package
from mljudge.results import Limits, Test
from mljudge.values.judgement import Judgement


class Task(NamedTuple):
    """`check` judges a test's output. `points` is by group, in test order.

    `package` is the declared problem behind the task; an ICPC package has none. If `full_limits` is
    set, the time limit is only a lower bound, and calling it works out the real one.
    """

    name: str
    title: str
    limits: Limits
    tests: Sequence[Test]
    points: dict[str, int]
    check: Callable[[Test, bytes], Judgement]
    package: Package | None = None
    full_limits: Callable[[], Limits] | None = None
    # Set where the tests are secret: it gives others, of which anything may be told.
    public: Callable[[], Sequence[Test]] | None = None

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
    points = {test.group: declared.get(test.group, 100) for test in tests}
    return Task(package.slug, problem.title, problem.limits, tests, points, package.check, package)
