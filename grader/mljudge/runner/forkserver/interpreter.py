"""Running Python source in a forked child as `python FILE` would.

A real shutdown takes longer than most runs, so `_finish` does only what a program can observe.
"""

import _io
import atexit
import builtins
import gc
import os
import site
import sys

from mljudge.runner.forkserver import protocol
from mljudge.runner.forkserver.repeating import run_on_each

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

_Module = type(sys)
_Function: "Any" = type(lambda: None)
_PLAIN = {dict, list, tuple, set, _Module, _Function, type(len)}  # These have no finaliser.
_SIGINT = 2
# A program's own module takes the place of any other that is loaded already.
_ALWAYS_LOADED = ("__main__", "abc", "codecs", "encodings", "io", "os", "site", "stat")


class Script:
    """A compiled source file. Raises SyntaxError if it does not compile."""

    def __init__(self, folder: str, name: str) -> None:
        self._name, self._path = name, os.path.join(folder, name)
        with open(self._path, "rb") as file:
            source = file.read()
        self._code = _compile(source, name)
        self._uses_libc = b"ctypes" in source and os.name == "posix"

    def prepare(self, depth: int) -> None:
        """Make the server look like a fresh interpreter. `depth` frames lie under `execute`."""
        site.setquit()
        site.setcopyright()
        site.sethelper()
        sys.argv[:] = [self._name]
        sys.dont_write_bytecode = True
        sys.path.insert(0, os.path.dirname(self._path))
        own = {name.removesuffix(".py") for name in os.listdir(sys.path[0]) if name != self._name}
        hidden = own.difference(sys.builtin_module_names, _ALWAYS_LOADED) | {"mljudge"}
        for name in [name for name in sys.modules if name.partition(".")[0] in hidden]:
            del sys.modules[name]
        _hide_frames(depth + 1)
        self._numpy_random = sys.modules.get("numpy.random")
        self._torch = sys.modules.get("torch")
        if self._torch:
            atexit._clear()  # Its handlers only tidy up, and would cost time in every run.

    def execute(self, arguments: list[str]) -> int:
        """Run the program as `__main__`. Return its exit status, or minus a signal."""
        if arguments == [protocol.ON_EACH]:
            return run_on_each(lambda: self.execute([]))
        if self._numpy_random:
            self._numpy_random.seed(memoryview(os.urandom(16)).cast("I").tolist())
        if self._torch:
            self._torch.default_generator.manual_seed(int.from_bytes(os.urandom(7)))
        if arguments:
            sys.argv += arguments
        main = sys.modules["__main__"] = _Module("__main__")
        main.__dict__.update(
            __file__=self._path, __cached__=None, __builtins__=builtins, __annotations__={}
        )
        try:
            _Function(self._code, main.__dict__)()
        except SystemExit as request:
            return _exit_status(request.code)
        except BaseException as error:
            return _report(error)
        return 0

    def exit(self, status: int) -> "NoReturn":
        """End the process as the interpreter would."""
        try:
            status = _finish(status)
            if self._uses_libc:
                import ctypes

                ctypes.CDLL(None).fflush(None)
            if status < 0:
                _die_of(-status)
        finally:
            os._exit(status & 0xFF)


def _compile(source: bytes, name: str) -> "CodeType":
    try:
        return compile(source, name, "exec", dont_inherit=True)
    except (ValueError, MemoryError, RecursionError, OverflowError) as error:
        raise SyntaxError(str(error) or "the source is too complex to compile") from None


def freeze_listings() -> None:
    """List each folder on the path now. A run may not list one that has mljudge beneath it."""
    sys.path_importer_cache.pop(sys.path[0], None)
    for folder in sys.path:
        if os.path.isdir(folder):
            finder = sys.path_importer_cache.get(folder) or sys.path_hooks[-1](folder)
            finder.find_spec("__main__")
            finder._fill_cache = lambda: None  # type: ignore[attr-defined]
            sys.path_importer_cache[folder] = finder


def _hide_frames(depth: int) -> None:
    """Keep the server's own frames from counting against the recursion limit."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    largest = (1 << 31) - 1

    def getrecursionlimit() -> int:
        return get_limit() - depth

    def setrecursionlimit(limit: int, /) -> None:
        in_range = isinstance(limit, int) and 0 < limit <= largest
        set_limit(min(limit + depth, largest) if in_range else limit)

    setrecursionlimit(get_limit())
    sys.getrecursionlimit, sys.setrecursionlimit = getrecursionlimit, setrecursionlimit


def _exit_status(code: object) -> int:
    if code is None:
        return 0
    if isinstance(code, int):
        return code & 0xFF
    try:
        print(code, file=sys.stderr or sys.__stderr__)
    except Exception:
        return 1
    return 1


def _report(error: BaseException) -> int:
    """Print an uncaught exception without our frames. Return the status, or minus a signal."""
    first = last = None
    entry = error.__traceback__
    while entry:
        if entry.tb_frame.f_globals is not globals():
            first, last = first or entry, entry
        elif last:
            last.tb_next = None
        entry = entry.tb_next
    error.__traceback__ = first
    try:
        sys.excepthook(type(error), error, first)
    except SystemExit as request:
        return _exit_status(request.code)
    except BaseException:
        sys.__excepthook__(type(error), error, first)
    if isinstance(error, KeyboardInterrupt):
        return -_SIGINT
    words = error.args[0] if type(error) is RuntimeError and error.args else None
    from_torch = isinstance(words, str) and "DefaultCPUAllocator: can't allocate memory" in words
    if from_torch or isinstance(error, MemoryError):
        from opcode import opname

        # The program's own `raise MemoryError` is an error like any other.
        if not last or opname[last.tb_frame.f_code.co_code[last.tb_lasti]] != "RAISE_VARARGS":
            return protocol.NO_MEMORY
    return 1


def _finish(status: int) -> int:
    """Wait for threads, run exit handlers and finalisers, and flush every open file."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    if not _flush(sys.stdout):
        status = 120
    if _flush_files():
        sys.modules.pop("__main__", None)
        gc.collect()
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        _flush(stream)
    return status


def _flush_files() -> bool:
    """Flush the files that the program left open, and tell whether any object has a finaliser."""
    objects = gc.get_objects()  # All that the server made is frozen, so these are the program's.
    kinds = {kind for kind in set(map(type, objects)) - _PLAIN if hasattr(kind, "__del__")}
    if files := {kind for kind in kinds if issubclass(kind, _io._IOBase)}:
        for item in objects:
            if type(item) in files:
                _flush(item)
    return bool(kinds)


def _flush(file: object) -> bool:
    try:
        if file is not None and not getattr(file, "closed", False):
            file.flush()  # type: ignore[attr-defined]
    except Exception:
        return False
    return True


def _die_of(number: int) -> None:
    import signal

    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
