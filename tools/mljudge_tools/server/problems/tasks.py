"""Turn a stored problem back into a task."""

import atexit
import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from tempfile import TemporaryDirectory
from uuid import UUID

from mljudge.packages.loading import open_package
from mljudge.packages.native.package import Package
from mljudge.packages.task import Task
from mljudge.problem import SAMPLE
from mljudge.results import Test
from mljudge_tools.authoring.proving import proven_tests, public_tests
from mljudge_tools.server.models import Bundle, Site

OPEN_AT_ONCE = 8


def draw_tests(package: Package) -> bytes:
    """A package's tests for this site's seed, in the form in which they are stored."""
    tests = proven_tests(package, Site.objects.get().seed)
    rows = [
        (test.name, test.group, test.input().decode(), test.answer().decode()) for test in tests
    ]
    return zlib.compress(json.dumps(rows).encode(), 1)


def stored_tests(stored: bytes | memoryview) -> list[Test]:
    """The tests that `draw_tests` packed. They stay in memory, where no submission can look."""
    rows = json.loads(zlib.decompress(stored))
    return [Test(name, group, data.encode(), answer.encode()) for name, group, data, answer in rows]


@contextmanager
def open_bundle(bundle: Bundle) -> Iterator[Task]:
    """A bundle's task. Its files are in a private folder with a name that cannot be guessed."""
    with TemporaryDirectory(prefix=os.urandom(16).hex()) as folder:
        with zipfile.ZipFile(io.BytesIO(bundle.files)) as archive:
            archive.extractall(folder)
        with open_package(os.path.join(folder, bundle.entry)) as package:
            if package.declared and bundle.tests is None:
                # Of two workers that draw at once, both use the tests of the first.
                same = Bundle.objects.filter(pk=bundle.pk, revision=bundle.revision)
                drawn = draw_tests(package.declared)
                same.filter(tests=None).update(tests=drawn)
                bundle.tests = same.values_list("tests", flat=True).first() or drawn
            tests = stored_tests(bundle.tests) if bundle.tests else None
            task = package.task(tests, bundle.problem.cpu_seconds)
            yield task._replace(public=cache(lambda: _public_tests(task)))


def _public_tests(task: Task) -> list[Test]:
    if task.package:
        return public_tests(task.package, task.tests)
    return [test for test in task.tests if test.group == SAMPLE]


class OpenTasks:
    """Keeps the tasks that were last used open."""

    def __init__(self) -> None:
        self._open: dict[UUID, tuple[Task, ExitStack]] = {}
        atexit.register(self._close)  # A package's validator is a process, and has files.

    def _close(self) -> None:
        while self._open:
            self._open.popitem()[1][1].close()

    def task(self, problem_id: int) -> Task:
        """The current task of a problem."""
        bundles = Bundle.objects.filter(problem=problem_id)
        revision = bundles.values_list("revision", flat=True).get()
        entry = self._open.pop(revision, None)
        if entry is None:
            bundle, stack = bundles.defer("pdf").select_related("problem").get(), ExitStack()
            revision, entry = bundle.revision, (stack.enter_context(open_bundle(bundle)), stack)
        self._open[revision] = entry
        if len(self._open) > OPEN_AT_ONCE:
            self._open.pop(next(iter(self._open)))[1].close()
        return entry[0]
