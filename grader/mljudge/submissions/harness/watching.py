"""Notice calls of the library functions that would do a problem's work."""

from __future__ import annotations

import builtins
import marshal
import os
import sys

from mljudge.submissions.harness.frames import print_own_frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import CodeType
    from typing import Any

_HIDDEN_FROM_TRACEBACKS = True
MARK = b"\0shortcut %d\0"
# PyTorch offers one operation in several of these. Its layers call those in nn.functional.
_SPELLINGS = ("torch", "torch.Tensor", "torch.nn.functional", "torch.special", "torch.linalg")


class Watcher:
    """Calls `noticed` with a name's index when it is first used, unless it is `paused`."""

    def __init__(self, names: Sequence[str], noticed: Callable[[int], object]) -> None:
        self._noticed, self.paused = noticed, False
        self._seen: set[int] = set()
        self._replaced: list[tuple[Any, str, Any]] = []
        self._aliases: list[tuple[dict[str, Any], str, Any]] = []
        self._stand_ins: dict[int, Any] = {}  # By the id of the function that each replaces.
        self._waiting = []
        for index, name in enumerate(names):
            owner, _, last = name.rpartition(".")
            for spelling in _SPELLINGS if owner in _SPELLINGS else [owner]:
                self._waiting += [(index, spelling, last), (index, spelling, last + "_")]

    def start(self, scope: dict[str, Any]) -> None:
        """Watch what is loaded now, the aliases of it in `scope`, and the rest as it is loaded."""
        load, depth = builtins.__import__, 0

        def load_and_watch(*arguments: Any, **options: Any) -> Any:
            nonlocal depth
            depth, count = depth + 1, len(sys.modules)
            try:
                return load(*arguments, **options)
            finally:
                depth -= 1
                if not depth and len(sys.modules) != count:
                    self._watch_loaded()

        self._watch_loaded()
        self._aliases = [(scope, k, v) for k, v in scope.items() if id(v) in self._stand_ins]
        scope.update({name: self._stand_ins[id(value)] for _, name, value in self._aliases})
        if self._waiting:
            self._replace(builtins, "__import__", load_and_watch)

    def stop(self) -> None:
        """Put every library back as it was."""
        for scope, name, original in self._aliases:
            scope[name] = original
        for owner, name, original in reversed(self._replaced):
            if original is None:
                delattr(owner, name)
            else:
                setattr(owner, name, original)

    def _replace(self, owner: Any, name: str, value: Any) -> None:
        original = vars(owner).get(name)  # None if it is inherited.
        setattr(owner, name, value)
        self._replaced.append((owner, name, original))

    def _watch_loaded(self) -> None:
        waiting, self._waiting = self._waiting, []
        for index, path, name in waiting:
            module, _, last = path.rpartition(".")
            owner = sys.modules.get(path) or getattr(sys.modules.get(module), "__dict__", {}).get(
                last
            )
            if owner is None:
                self._waiting.append((index, path, name))
            elif callable(target := getattr(owner, name, None)):
                if isinstance(target, type):
                    owner, name = target, "__init__"
                try:
                    self._replace(owner, name, self._stand_in(index, getattr(owner, name)))
                except TypeError:
                    continue  # A type that is written in C cannot be changed.

    def _stand_in(self, index: int, original: Any) -> Any:
        def watched(*arguments: Any, **options: Any) -> Any:
            if self.paused:  # One shortcut may be built of others.
                return original(*arguments, **options)
            if index not in self._seen:
                self._seen.add(index)
                self._noticed(index)
            self.paused = True
            try:
                return original(*arguments, **options)
            finally:
                self.paused = False

        class Proxy:
            """Keeps the methods of a callable object, such as a ufunc's `reduce`."""

            __call__ = staticmethod(watched)

            def __getattr__(self, name: str) -> Any:
                return getattr(original, name)

        stand_in = watched if hasattr(original, "__get__") else Proxy()
        self._stand_ins[id(original)] = stand_in
        return stand_in


def watch_run(shortcuts: Sequence[str]) -> Watcher:
    """Mark each use of a shortcut on standard error."""
    watcher = Watcher(shortcuts, lambda index: os.write(2, MARK % index))
    watcher.start({})
    return watcher


def new_module(name: str, code: CodeType) -> dict[str, Any]:
    """Run a file's code as a module, and return its globals."""
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = os.path.join(os.path.dirname(__file__), code.co_filename)
    vars(module)["__builtins__"] = builtins
    exec(code, vars(module))
    return vars(module)


def run_program(compiled: bytes, shortcuts: Sequence[str]) -> None:
    """Run a whole program, watched."""
    code = marshal.loads(compiled)
    sys.argv[0] = code.co_filename
    sys.setrecursionlimit(sys.getrecursionlimit() + 4)  # The frames under the program's.
    sys.excepthook = print_own_frames
    watch_run(shortcuts)
    new_module("__main__", code)
