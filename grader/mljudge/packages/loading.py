"""Open whatever a user names as a problem. The two formats branch apart here and nowhere else."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple, Protocol

from mljudge.files import read_bytes
from mljudge.packages import catalog
from mljudge.packages.icpc import is_icpc
from mljudge.packages.native.package import Package
from mljudge.packages.task import Task, package_task
from mljudge.results import Test

if TYPE_CHECKING:
    from mljudge.packages.statement import Statement


class OpenPackage(Protocol):
    """A package in either format."""

    @property
    def declared(self) -> Package | None:
        """The declaration, from which tests can be drawn. An ICPC package has none."""

    def task(self, tests: Sequence[Test] | None = None, cpu_seconds: float | None = None) -> Task:
        """The task, on other tests or under another time limit if they are given.

        A time limit that has to be derived is left to `Task.full_limits`.
        """

    def outside_tests(self, folder: str) -> list[Test]:
        """The tests that a user keeps in a folder, with any missing answer filled in."""

    def statement(self) -> "Statement":
        """What a contestant reads."""

    def files(self) -> Iterable[tuple[str, bytes]]:
        """All that judging needs, by relative path, but for a declared problem's tests."""

    @property
    def entry(self) -> str:
        """The path among `files` that opens the package again."""


class _Native(NamedTuple):
    declared: Package

    def task(self, tests: Sequence[Test] | None = None, cpu_seconds: float | None = None) -> Task:
        task = package_task(self.declared, tests)
        if cpu_seconds is None:
            return task
        return task._replace(limits=task.limits._replace(cpu_seconds=cpu_seconds))

    def outside_tests(self, folder: str) -> list[Test]:
        from mljudge.packages.native.outside_tests import load_tests

        return load_tests(self.declared, folder)

    def statement(self) -> "Statement":
        from mljudge.packages.native.statement import statement_of

        return statement_of(self.declared)

    def files(self) -> Iterable[tuple[str, bytes]]:
        from mljudge.packages.native.contents import files_of

        return ((place, read_bytes(path)) for place, path in files_of(self.declared).items())

    @property
    def entry(self) -> str:
        from mljudge.packages.native.contents import entry_of

        return entry_of(self.declared)


@contextmanager
def open_package(name: str, sandbox: bool = True) -> Iterator[OpenPackage]:
    """The package for a slug or a path. Its tasks last until the block ends."""
    path = catalog.locate(name)
    if is_icpc(path):
        from mljudge.packages.icpc.loader import open_icpc

        with open_icpc(path, sandbox) as package:
            yield package
    else:
        yield _Native(catalog.find(name))


@contextmanager
def open_task(name: str, tests_folder: str | None = None, sandbox: bool = True) -> Iterator[Task]:
    """The task for a slug or a path, on its own tests or on those in `tests_folder`."""
    with open_package(name, sandbox) as package:
        yield package.task(None if tests_folder is None else package.outside_tests(tests_folder))
