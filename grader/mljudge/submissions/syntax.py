"""What Python source says, without running it."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from types import CodeType

# The judge itself parses and compiles no more than this. Longer code is only ever a program.
MAX_PARSED_BYTES = 200_000
_FAILURES = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
_STDIN_NAMES = {"stdin", "__stdin__", "fileinput", "raw_input"}
_STDIN_PATHS = {"/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"}
_OPENERS = {"open", "fdopen", "read", "readv", "FileIO", "loadtxt", "genfromtxt", "fromfile"}


def _compile(code: str | bytes, name: str, flags: int) -> object:
    if len(code) > MAX_PARSED_BYTES:
        return SyntaxError(f"the code is longer than {MAX_PARSED_BYTES:,} bytes")
    try:
        with warnings.catch_warnings(action="ignore"):
            return compile(code, name, "exec", flags, dont_inherit=True)
    except _FAILURES as error:
        return error if isinstance(error, SyntaxError) else SyntaxError(str(error))


def parse(code: str | bytes, name: str = "") -> ast.Module | SyntaxError:
    """The code's tree, or what is wrong with it."""
    return _compile(code, name, ast.PyCF_ONLY_AST)  # type: ignore[return-value]


def compiled(code: bytes, name: str) -> CodeType | SyntaxError:
    """The code's bytecode, or what is wrong with it."""
    return _compile(code, name, 0)  # type: ignore[return-value]


def is_main_guard(node: ast.AST) -> bool:
    """Whether a statement is `if __name__ == "__main__"`."""
    if not (isinstance(node, ast.If) and isinstance(test := node.test, ast.Compare)):
        return False
    sides = {
        getattr(side, "id", getattr(side, "value", None)) for side in (test.left, *test.comparators)
    }
    return sides == {"__name__", "__main__"} and isinstance(test.ops[0], ast.Eq)


def walk(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes, and all beneath them."""
    for node in nodes:
        yield from ast.walk(node)


def imported(nodes: Iterable[ast.AST]) -> set[str]:
    """The libraries that are imported anywhere in these nodes."""
    names: set[str] = set()
    for node in walk(nodes):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
    return {name.partition(".")[0] for name in names}


def _name(node: ast.AST) -> str | None:
    """The last word of a name, an attribute or an import."""
    if isinstance(node, ast.alias):
        return node.name
    return getattr(node, "id", getattr(node, "attr", None))


def reads_input(nodes: Iterable[ast.AST]) -> bool:
    """Whether code plainly reads standard input. A parameter may be called `input`."""
    every = list(walk(nodes))
    shadowed = any(
        getattr(node, "arg", None) == "input"
        or (_name(node) == "input" and isinstance(getattr(node, "ctx", None), ast.Store))
        for node in every
    )
    for node in every:
        if _name(node) in _STDIN_NAMES or getattr(node, "module", None) == "fileinput":
            return True
        if isinstance(node, ast.Name) and node.id == "input" and not shadowed:
            return True
        if isinstance(node, ast.Constant) and node.value in _STDIN_PATHS:
            return True
        if isinstance(node, ast.Call):
            first = getattr(node.args[0], "value", None) if node.args else None
            if getattr(node.func, "id", "") == "input" or (
                _name(node.func) in _OPENERS and first == 0
            ):
                return True
    return False


def opens_files(nodes: Iterable[ast.AST]) -> bool:
    """Whether code opens any file."""
    openers = _OPENERS | {"read_text"}
    return any(isinstance(node, ast.Call) and _name(node.func) in openers for node in walk(nodes))
