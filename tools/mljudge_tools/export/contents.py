"""What every format is made from: tests that are proven to catch the mistakes, and programs."""

from typing import NamedTuple

from mljudge.packages.native.package import Package
from mljudge.packages.native.solution import Solution, uses_numpy
from mljudge.packages.native.statement import Statement, statement_of
from mljudge.results import Test
from mljudge.runner import Source
from mljudge_tools.authoring.programs import right_sources
from mljudge_tools.authoring.proving import proven_tests


class Contents(NamedTuple):
    """`right` and `wrong` hold only programs whose verdict will be the same on any host.

    That leaves out those that need NumPy, and mistakes that only break a limit.
    """

    package: Package
    statement: Statement
    tests: list[Test]
    right: list[Source]
    wrong: list[Solution]


def contents_of(package: Package, seed: str | None, sandbox: bool = True) -> Contents:
    """The contents with secret tests drawn from a seed, or with the stored tests if it is None."""
    statement = statement_of(package)
    right = [source for source in right_sources(package) if not _needs_numpy(source)]
    mistakes = [mistake for mistake in package.mistakes if not mistake.verdict]
    wrong = [program for program in map(package.wrong_solution, mistakes) if not program.uses_numpy]
    return Contents(package, statement, proven_tests(package, seed, sandbox), right, wrong)


def _needs_numpy(source: Source) -> bool:
    return source.language.name == "python" and uses_numpy(source.code.decode())
