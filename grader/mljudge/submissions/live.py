"""A function that the caller already holds, run in the caller's own process."""

import inspect
import io
import json
import linecache
import sys
import time
import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from types import CodeType, ModuleType
from typing import Any

from mljudge.languages import LANGUAGES
from mljudge.packages.native.package import Package
from mljudge.packages.task import Task
from mljudge.results import Execution
from mljudge.runner import CompileError, Source
from mljudge.submissions import calls
from mljudge.submissions.harness.calling import ARRAYS, TENSORS, Misfit, call, forms, undecorated
from mljudge.submissions.harness.frames import trimmed
from mljudge.submissions.harness.watching import Watcher
from mljudge.submissions.notebooks import Cell, python_of
from mljudge.submissions.preparing import from_cells
from mljudge.submissions.running import refused
from mljudge.submissions.submission import Submission

_HIDDEN_FROM_TRACEBACKS = True
_KEPT_CHARACTERS = 1 << 16


class LiveFunction:
    """Runs as a `Program` does. While open, it watches shortcuts and sets PyTorch to float64."""

    def __init__(self, function: Callable[..., Any], package: Package, lenient: bool) -> None:
        self._function, self._package, self._lenient = function, package, lenient
        self._inputs = calls.signature(package.problem)
        self._default = TENSORS if "torch" in _libraries(function) else ARRAYS
        self._undo = ExitStack()
        self._taken: list[int] = []
        self.takes: dict[str, str] = {}

    def __enter__(self) -> "LiveFunction":
        with self._undo as undo:
            if torch := sys.modules.get("torch"):
                undo.callback(torch.set_default_dtype, torch.get_default_dtype())
                torch.set_default_dtype(torch.float64)
            watcher = Watcher(self._package.problem.shortcuts, self._taken.append)
            undo.callback(watcher.stop)
            watcher.start(_scope(self._function))
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def prepare(self) -> None:
        """It is ready."""

    def run_all(self, inputs: Iterable[bytes | str]) -> Generator[Execution, None, None]:
        """Call it on each input in turn."""
        for input in inputs:
            run = self._run(input)
            yield run if self._lenient else refused(run)

    def _run(self, input: bytes | str) -> Execution:
        problem = self._package.problem
        values, request = calls.request(self._package, input)
        said, reply, complaint, status = io.StringIO(), "", "", 0
        start = time.perf_counter()
        try:
            with redirect_stdout(said), redirect_stderr(said):
                named = forms(self._function, _name(self._function), self._inputs, self._default)
                self.takes = calls.taken(problem, named)
                reply = call(self._function, named, self._inputs, request)
        except Misfit as misfit:
            complaint = str(misfit)
        except (Exception, SystemExit) as error:
            said.write(_by_cell("".join(traceback.format_exception(trimmed(error)))))
            status = 1
        seconds = time.perf_counter() - start
        stdout = b""
        if reply:
            stdout, complaint = calls.output(problem, values, *json.loads(reply))
        stderr = said.getvalue()[-_KEPT_CHARACTERS:].encode(errors="replace")
        shortcuts = tuple(problem.shortcuts[index] for index in self._taken)
        run = Execution(status, None, stdout, stderr, None, seconds, None)
        return run._replace(complaint=complaint, shortcuts=shortcuts)


def _by_cell(text: str) -> str:
    """A traceback with IPython's cells by their numbers, in place of their temporary files."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    for file, number in getattr(getattr(shell, "compile", None), "_filename_map", {}).items():
        text = text.replace(f'File "{file}",', f"Cell {number},")
    return text


def _name(function: Callable[..., Any]) -> str:
    return getattr(undecorated(function), "__name__", type(function).__name__)


def _inner(function: Callable[..., Any]) -> Any:
    """The function behind a partial one or a layer."""
    return getattr(function, "func", getattr(function, "forward", function))


def _scope(function: Callable[..., Any]) -> dict[str, Any]:
    return getattr(undecorated(_inner(function)), "__globals__", {})


def _libraries(function: Callable[..., Any]) -> set[str]:
    """Of NumPy and PyTorch, those that a function uses, or else those that its module imports."""

    def library(value: object) -> str:
        home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        return str(home).partition(".")[0]

    scope, known = _scope(function), {"numpy", "torch"}
    used: set[str] = set()
    seen = set()
    unread: list[Any] = [_inner(function)]
    for item in unread:
        if id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, CodeType):
            used.update(item.co_names)
            unread += [*item.co_consts, *(scope[name] for name in item.co_names if name in scope)]
        elif inspect.isroutine(item) and _scope(item) is scope:
            unread += [
                inspect.unwrap(item).__code__,
                *inspect.getclosurevars(item).nonlocals.values(),
            ]
        elif isinstance(item, type) and item.__module__ == scope.get("__name__"):
            unread += [*item.__bases__, *vars(item).values()]
        else:
            used.add(library(item))
    return known & used or known & set(map(library, list(scope.values())))


def submission_of(function: Callable[..., Any], task: Task, with_source: bool) -> Submission:
    """The function with the source that it needs, from its file or from a notebook's history.

    The source is empty if it cannot be had, as for a function that is defined inside another.
    """
    name, scope = _name(function), _scope(function)
    nothing = Source(name, b"", LANGUAGES["python"])
    if with_source and task.package and scope.get(name) is function:
        if "__file__" in scope:
            cells = [Cell(None, "".join(linecache.getlines(scope["__file__"])))]
            nothing = nothing._replace(
                name=str(scope["__file__"]).replace("\\", "/").split("/")[-1]
            )
        else:
            cells = python_of(enumerate(scope.get("_ih", ())))
        with suppress(CompileError):
            return from_cells(nothing, cells, [name], task.package.problem)
    return Submission(nothing, name)
