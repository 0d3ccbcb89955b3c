"""What every format is made from: tests that are proven to catch the mistakes, and programs."""

import sys
from collections.abc import Iterator
from typing import NamedTuple

from mljudge.errors import PackageError
from mljudge.packages.native.package import Package
from mljudge.packages.native.solution import Solution
from mljudge.packages.native.statement import statement_of
from mljudge.packages.statement import Statement
from mljudge.results import Test, Verdict
from mljudge.runner import Source
from mljudge_tools.authoring.programs import right_sources
from mljudge_tools.authoring.proving import proven_tests
from mljudge_tools.authoring.trial import failures, program_failures


class Contents(NamedTuple):
    """`right` and `wrong` hold only programs whose verdict will be the same on any host.

    That leaves out those that need NumPy, and mistakes that only break a limit.
    """

    package: Package
    statement: Statement
    tests: list[Test]
    right: list[Source]
    wrong: list[Solution]
    sandbox: bool

    def failures(self, program: Solution, tests: list[Test]) -> Iterator[tuple[Test, Verdict]]:
        """Each of these tests that one of the programs fails, with its verdict."""
        return failures(self.package, program, tests, self.sandbox)

    def prove_programs(self) -> None:
        """Raise PackageError if a right Python solution does not work as the file that ships."""
        package = self.package
        for solution in filter(_is_plain, map(package.solution, package.solution_names())):
            for test, verdict in program_failures(package, solution, self.tests, self.sandbox):
                if verdict in (Verdict.WA, Verdict.RE):
                    raise PackageError(
                        f"{solution.path}: as a program of one file it gets {verdict} on "
                        f"{test.name}. In this format it may neither print nor read files"
                    )


def contents_of(package: Package, seed: str | None, sandbox: bool = True) -> Contents:
    """The contents with secret tests drawn from a seed, or with the stored tests if it is None."""
    statement = statement_of(package)
    names = [name for name in package.solution_names() if not _is_plain(package.solution(name))]
    right = [one for one in right_sources(package) if one.name.removesuffix(".py") not in names]
    mistakes = [mistake.portable for mistake in package.mistakes if not mistake.verdict]
    wrong = [program for program in map(package.wrong_solution, mistakes) if _is_plain(program)]
    return Contents(package, statement, proven_tests(package, seed, sandbox), right, wrong, sandbox)


def _is_plain(solution: Solution) -> bool:
    return solution.listing.libraries <= sys.stdlib_module_names
