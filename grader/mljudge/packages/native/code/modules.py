"""Run a package's files as ordinary modules, which import each other but stay out of sys.modules.

Two packages, or a right and a wrong solution, can so each have a module of the same name.
"""

import builtins
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from mljudge.errors import PackageError

# From a module's name and the path of its importer, to its own path. A library's is None.
Resolve = Callable[[str, str], str | None]


class _ReadOnlyLoader(SourceFileLoader):
    """Uses the bytecode that pip made, and writes none."""

    def set_data(self, *arguments: object, **options: object) -> None:
        pass

    def source_to_code(self, data: Any, path: Any, **_: object) -> CodeType:  # type: ignore[override]
        return _compiled(path, data)


@lru_cache(maxsize=256)
def _compiled(path: str, text: str | bytes) -> CodeType:
    import __future__

    code: CodeType = compile(text, path, "exec", __future__.annotations.compiler_flag)
    return code


class Modules:
    """`texts` stand in for the files at their paths. Every module starts with the `given` names."""

    def __init__(
        self, resolve: Resolve, texts: Mapping[str, str] = {}, given: Mapping[str, Any] = {}
    ) -> None:
        self._resolve, self.texts, self.given = resolve, texts, given
        self.loaded: dict[str, ModuleType] = {}

    def load(self, path: str) -> ModuleType:
        """The module at a path. Whatever it raises passes through."""
        if path in self.loaded:
            return self.loaded[path]

        def import_(name: str, *arguments: Any, **options: Any) -> ModuleType:
            if not (found := self._resolve(name, path)):
                return __import__(name, *arguments, **options)
            if "." in name and not any(arguments[2:3]):
                raise ImportError(f"write `from {name} import ...`")
            return self.load(found)

        module = self.loaded[path] = ModuleType(f"module {len(self.loaded)} of {id(self)}")
        own = {**vars(builtins), **self.given, "__import__": import_, "print": _aside}
        vars(module).update(__file__=path, __builtins__=own)
        name = module.__name__
        sys.modules[name] = module  # A dataclass looks its module up while it is being made.
        try:
            if path in self.texts:
                exec(_compiled(path, self.texts[path]), vars(module))
            else:
                exec(_ReadOnlyLoader(name, path).get_code(name) or "", vars(module))
        finally:
            del sys.modules[name]
        return module

    def run(self, path: str) -> dict[str, Any]:
        """The globals of the module at a path. Any failure is a PackageError."""
        try:
            return vars(self.load(path))
        except PackageError:
            raise
        except (Exception, SystemExit) as error:
            raise self.blame(error, path) from error

    def blame(self, error: BaseException, path: str) -> PackageError:
        """An error as the fault of the last line of the package's that it passed through."""
        import traceback

        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in self.loaded]
        where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else path
        return PackageError(f"{where}: {type(error).__name__}: {error}")


def _aside(*parts: object, **options: Any) -> None:
    """A package's `print`. Standard output is the judge's own, and may be JSON."""
    print(*parts, **{**options, "file": sys.stderr})
