"""Turn what a user names as a problem into a task."""

from collections.abc import Iterator
from contextlib import contextmanager

from mljudge.packages import catalog
from mljudge.packages.icpc import is_icpc
from mljudge.packages.task import Task, package_task


@contextmanager
def open_task(
    name: str, tests_folder: str | None = None, sandbox: bool = True, lazy: bool = False
) -> Iterator[Task]:
    """The task for a slug or a path, on its own tests or on those in `tests_folder`.

    If `lazy`, a time limit that has to be derived is left until a submission needs it.
    """
    path = catalog.locate(name)
    if is_icpc(path):
        from mljudge.packages.icpc.loader import open_icpc_task

        with open_icpc_task(path, tests_folder, sandbox, lazy) as task:
            yield task
        return
    package = catalog.find(name)
    if tests_folder is None:
        yield package_task(package)
    else:
        from mljudge.packages.native.outside_tests import load_tests

        yield package_task(package, load_tests(package, tests_folder))
