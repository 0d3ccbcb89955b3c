"""Turn a package into a task."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mljudge.icpc.cases import Case
from mljudge.icpc.output_validator import OutputValidator
from mljudge.icpc.package import IcpcPackage, open_package
from mljudge.icpc.statement import title
from mljudge.task import Task


@contextmanager
def open_icpc_task(
    path: str, tests_folder: str | None = None, sandbox: bool = True
) -> Iterator[Task]:
    """The task for a folder or a zip, on its own tests or on those in `tests_folder`."""
    with open_package(path) as package:
        cases = package.cases
        if tests_folder is not None:
            from mljudge.icpc.outside_cases import outside_cases

            cases = outside_cases(package, tests_folder, sandbox)
        with OutputValidator(package, cases, sandbox) as validator:
            seconds = package.config.timing.stated_seconds
            if seconds is None:
                from mljudge.icpc.time_limit import derived_limit

                seconds = derived_limit(package, sandbox)
            yield make_task(package, cases, validator, seconds)


def make_task(
    package: IcpcPackage, cases: Sequence[Case], validator: OutputValidator, cpu_seconds: float
) -> Task:
    """Samples earn nothing; the other tests earn 100 points together or not at all."""
    tests = [case.test for case in cases]
    points = {test.group: 0 if test.group == "sample" else 100 for test in tests}
    limits = package.config.limits(cpu_seconds)
    return Task(package.name, title(package), limits, tests, points, validator.check)
