"""Turn a package into a task."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mljudge.packages.icpc.cases import Case
from mljudge.packages.icpc.output_validator import OutputValidator
from mljudge.packages.icpc.package import IcpcPackage, open_package
from mljudge.packages.icpc.statement import title
from mljudge.packages.task import Task


@contextmanager
def open_icpc_task(
    path: str, tests_folder: str | None = None, sandbox: bool = True, lazy: bool = False
) -> Iterator[Task]:
    """The task for a folder or a zip, on its own tests or on those in `tests_folder`."""
    with open_package(path) as package:
        cases = package.cases
        if tests_folder is not None:
            from mljudge.packages.icpc.outside_cases import outside_cases

            cases = outside_cases(package, tests_folder, sandbox)
        with OutputValidator(package, cases, sandbox) as validator:
            timing = package.config.timing
            if timing.stated_seconds:
                yield make_task(package, cases, validator, timing.stated_seconds)
                return

            from mljudge.packages.icpc.time_limit import derived_limit, remembered_limit

            seconds = remembered_limit(package) if lazy else derived_limit(package, sandbox)
            # No derived limit is under the resolution, so a run that fits that needs no other.
            task = make_task(package, cases, validator, seconds or timing.resolution_seconds)
            if seconds is None:
                limits = package.config.limits
                task = task._replace(full_limits=lambda: limits(derived_limit(package, sandbox)))
            yield task


def make_task(
    package: IcpcPackage, cases: Sequence[Case], validator: OutputValidator, cpu_seconds: float
) -> Task:
    """Samples earn nothing; the other tests earn 100 points together or not at all."""
    tests = [case.test for case in cases]
    points = {test.group: 0 if test.group == "sample" else 100 for test in tests}
    limits = package.config.limits(cpu_seconds)
    return Task(package.name, title(package), limits, tests, points, validator.check)
