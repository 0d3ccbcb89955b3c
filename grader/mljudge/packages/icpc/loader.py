"""An ICPC package behind the interface that both formats share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from mljudge.packages.icpc.output_validator import OutputValidator
from mljudge.packages.icpc.package import IcpcPackage, read_package
from mljudge.packages.icpc.statement import title
from mljudge.packages.task import Task
from mljudge.results import MIB, Test

if TYPE_CHECKING:
    from mljudge.packages.statement import Statement

MAX_FILE_BYTES = 256 * MIB


class OpenIcpc(NamedTuple):
    """A package with its output validator at the ready. `loading.OpenPackage` is the contract."""

    package: IcpcPackage
    validator: OutputValidator
    sandbox: bool
    declared: None = None

    def task(self, tests: Sequence[Test] | None = None, cpu_seconds: float | None = None) -> Task:
        package, config = self.package, self.package.config
        tests = [case.test for case in package.cases] if tests is None else tests
        points = {test.group: 0 if test.group == "sample" else 100 for test in tests}
        seconds, full_limits = cpu_seconds or config.timing.stated_seconds, None
        if seconds is None:
            from mljudge.packages.icpc.time_limit import derived_limit, remembered_limit

            seconds = remembered_limit(package)
            if seconds is None:
                # No derived limit is under the resolution, so a run that fits that needs no other.
                seconds = config.timing.resolution_seconds
                full_limits = lambda: config.limits(derived_limit(package, self.sandbox))  # noqa: E731
        limits, check = config.limits(seconds), self.validator.check
        return Task(package.name, title(package), limits, tests, points, check, None, full_limits)

    def outside_tests(self, folder: str) -> list[Test]:
        from mljudge.packages.icpc.outside_cases import outside_cases

        cases = outside_cases(self.package, folder, self.sandbox)
        self.validator.add(cases)
        return [case.test for case in cases]

    def statement(self) -> "Statement":
        from mljudge.packages.icpc.statement import statement_of

        return statement_of(self.package)

    def files(self) -> Iterator[tuple[str, bytes]]:
        tree = self.package.tree
        for name, is_folder in tree.entries(".").items():
            if name != "submissions":
                for path in tree.files(name) if is_folder else [name]:
                    yield f"{self.entry}/{path}", tree.read(path, MAX_FILE_BYTES)

    @property
    def entry(self) -> str:
        return self.package.name


@contextmanager
def open_icpc(path: str, sandbox: bool) -> Iterator[OpenIcpc]:
    """Open a folder or a zip."""
    with read_package(path) as package, OutputValidator(package, sandbox) as validator:
        yield OpenIcpc(package, validator, sandbox)
