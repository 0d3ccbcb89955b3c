"""Prove a package sound."""

from collections.abc import Callable
from typing import NamedTuple

from mljudge.errors import PackageError, UserError
from mljudge.packages import catalog
from mljudge.packages.loading import open_package
from mljudge.packages.native.package import Package
from mljudge.packages.task import package_task
from mljudge.results import Report
from mljudge_tools.authoring import data_checks, program_checks, reference_checks
from mljudge_tools.authoring.findings import Check, Validation
from mljudge_tools.authoring.mutation import check_guards, check_mutants


class Effort(NamedTuple):
    """How to validate: `fresh` new tests for the second opinion, and whether to try mutants."""

    fresh: int = 0
    mutants: bool = False
    jobs: int | None = None
    sandbox: bool = True


def validate(name: str, effort: Effort) -> Validation:
    """Run every check on a slug or path. A package that cannot be loaded raises PackageError."""
    with open_package(name, effort.sandbox) as package:
        if package.declared:
            return _validate_declared(package.declared, effort)
        if effort.fresh or effort.mutants:
            raise UserError(f"{name}: --fresh and --mutants do not apply to an ICPC package")
        from mljudge_tools.authoring.icpc_validation import validate_icpc

        return validate_icpc(package, effort.jobs)


def _validate_declared(package: Package, effort: Effort) -> Validation:
    task = package_task(package)
    package.solution().function("solve")
    try:
        tests = [(test, package.parse(test.input(), str(test.input_data))) for test in task.tests]
    except UserError as error:
        return Validation(package.slug, [Check("inputs", "", [str(error)])], {})

    catches: dict[str, Report] = {}
    ours = catalog.is_bundled(package)  # A test covers their shortcuts, which are slow to import.
    how = effort.jobs, effort.sandbox
    steps: dict[str, Callable[[], Check | None]] = {
        "statement": lambda: data_checks.check_statement(package),
        "shortcuts": lambda: None if ours else data_checks.check_shortcuts(package),
        "inputs": lambda: data_checks.check_bounds(package, tests),
        "generator": lambda: data_checks.check_generator(package),
        "second opinion": lambda: reference_checks.check_second_opinion(
            package, tests, effort.fresh
        ),
        "properties": lambda: reference_checks.check_properties(package, tests),
        "checker": lambda: data_checks.check_checker(package, tests),
        "right solutions": lambda: program_checks.check_right(package, task, *how),
        "mistakes": lambda: program_checks.check_mistakes(package, task, *how, catches),
        "mutants": lambda: check_mutants(package, tests) if effort.mutants else None,
        "guards": lambda: check_guards(package, tests) if effort.mutants else None,
    }
    checks = []
    for step, run in steps.items():
        try:
            check = run()
        except (PackageError, ValueError) as error:
            check = Check(step, "", [str(error)])
        if check:
            checks.append(check)
    return Validation(package.slug, checks, catches)
