"""Find the statements of a package's modules that a program needs."""

import ast
import builtins
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from mljudge.packages.native.code.modules import Resolve
from mljudge.packages.native.code.scopes import globals_of

STAR = "*"
REFLECTIVE = {"globals", "vars", "eval", "exec"}  # With these, code may use any of its module.
_NEVER_ON_IMPORT = ("__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING")


class Import(NamedTuple):
    """One name that an import binds. `taken` is empty if that is the module itself."""

    module: str
    taken: str
    name: str


def imports_of(node: ast.AST) -> list[Import]:
    """What a node imports itself."""
    if isinstance(node, ast.ImportFrom):
        return [Import(node.module or "", one.name, one.asname or one.name) for one in node.names]
    if isinstance(node, ast.Import):
        return [Import(one.name, "", one.asname or one.name.split(".")[0]) for one in node.names]
    return []


class Statement:
    """A top-level statement. `text` has the comments above it, and ends with its last line.

    `imports` are those at any depth. A guard is a block that importing its module skips.
    """

    def __init__(self, node: ast.stmt, text: str) -> None:
        self.node, self.text = node, text
        nodes = ast.walk(node) if "import" in text else ()
        self.imports = [one for part in nodes for one in imports_of(part)]
        self.is_import = isinstance(node, ast.Import | ast.ImportFrom)
        self.is_guard = (
            isinstance(node, ast.If)
            and not node.orelse
            and ast.unparse(node.test) in _NEVER_ON_IMPORT
        )
        names = globals_of(text)
        self.binds = names.bound | names.bound_inside
        # Binding may read too, as `+=` does.
        self.uses = set() if self.is_import else self.binds | names.read | names.read_inside

    def acts(self, ours: set[str]) -> bool:
        """Whether it may do more than define names, as it does if it calls one of `ours`."""
        match self.node:
            case ast.Expr(ast.Constant()) | ast.Import() | ast.ImportFrom():
                return any(one.taken == STAR for one in self.imports)
            case ast.FunctionDef(decorator_list=called) | ast.ClassDef(decorator_list=called):
                pass
            case ast.Assign() | ast.AnnAssign() if self.binds:
                called = [part.func for part in ast.walk(self.node) if isinstance(part, ast.Call)]
            case _:
                return not self.is_guard
        return any(getattr(part, "id", "") in ours for one in called for part in ast.walk(one))


@lru_cache(maxsize=256)
def statements_of(text: str, path: str) -> list[Statement]:
    """A module's statements. Their texts, joined by line breaks, are the module's."""
    lines, start, found = text.split("\n"), 0, []
    nodes = ast.parse(text, path).body
    for node, following in zip(nodes, [*nodes[1:], None]):
        shares_line = node.lineno <= start or (following and following.lineno == node.end_lineno)
        own = ast.unparse(node) if shares_line else "\n".join(lines[start : node.end_lineno])
        found.append(Statement(node, own))
        start = node.end_lineno or start
    return found


class Needs:
    """What the `whole` modules need. `modules` has each one after those that it imports.

    If `script`, the last of them is run as the program; all others are imported. In `declarations`,
    importing a module or calling its functions is taken to have no further effect.
    A name that a module uses and does not define is taken from another, as a mistake may expect.
    """

    def __init__(
        self,
        whole: list[str],
        read: Callable[[str], str],
        resolve: Resolve,
        script: bool = True,
        declarations: bool = False,
    ) -> None:
        self._read, self.resolve, self._declarations = read, resolve, declarations
        self.modules: dict[str, list[Statement]] = {}
        self.binders: dict[str, dict[str, list[Statement]]] = {}  # By path and by name.
        self.wanted: set[tuple[str, str]] = set()
        self._kept: dict[str, set[Statement]] = {}
        for path in whole:
            self._open(path)
        for path in whole:
            self._keep_all(path, guards=script and path == whole[-1])

    def kept(self) -> Iterator[tuple[str, Statement]]:
        """The needed statements with their paths, in the order in which they run."""
        for path, statements in self.modules.items():
            yield from ((path, one) for one in statements if one in self._kept.get(path, ()))

    def libraries(self, lazy: bool = True) -> set[str]:
        """The top-level names of the libraries imported; unless `lazy`, only on the first run."""
        return {
            one.module.partition(".")[0]
            for path, statement in self.kept()
            for one in statement.imports
            if (lazy or statement.is_import) and not self.resolve(one.module, path)
        }

    def ours(self, path: str, statement: Statement) -> list[tuple[str, Import]]:
        """A statement's imports of the package's modules, each after that module's path."""
        found = ((self.resolve(one.module, path), one) for one in statement.imports)
        return [(target, one) for target, one in found if target]

    def home(self, path: str, name: str) -> str | None:
        """The module whose statements bind a name that the one at `path` uses."""
        others = [] if hasattr(builtins, name) else list(self.modules)
        return next((home for home in [path, *others] if name in self.binders[home]), None)

    def _open(self, path: str) -> None:
        if path in self.binders:
            return
        binders = self.binders[path] = {}
        statements = statements_of(self._read(path), path)
        for statement in statements:
            names = set() if statement.is_guard else set(statement.binds)
            for target, one in self.ours(path, statement):
                self._open(target)
                if one.taken == STAR:
                    names.update(self.binders[target].keys() - {"__all__"})
            for name in names:
                binders.setdefault(name, []).append(statement)
        self.modules[path] = statements

    def _enter(self, path: str) -> None:
        """Keep what a module does when it is imported."""
        if path in self._kept:
            return
        self._kept[path] = set()
        statements = self.modules[path]
        ours = {
            name
            for statement in (() if self._declarations else statements)
            if not statement.is_import or self.ours(path, statement)
            for name in statement.binds
        }
        for statement in statements:
            imports = statement.is_import and not self._declarations and self.ours(path, statement)
            if imports or statement.acts(ours):
                self._keep(path, statement)

    def _want(self, path: str, name: str) -> None:
        if (path, name) not in self.wanted:
            self.wanted.add((path, name))
            self._enter(path)
            for statement in self.binders[path].get(name, ()):
                self._keep(path, statement)
                for target, one in self.ours(path, statement):
                    if one.taken == STAR or one.name == name:
                        self._want(target, name if one.taken == STAR else one.taken)

    def _keep_all(self, path: str, guards: bool = False) -> None:
        for statement in self.modules[path]:
            if guards or not statement.is_guard:
                self._keep(path, statement)

    def _keep(self, path: str, statement: Statement) -> None:
        self._enter(path)
        if statement in self._kept[path]:
            return
        self._kept[path].add(statement)
        for name in statement.uses:
            if home := self.home(path, name):
                self._want(home, name)
        exposed = [path] if statement.uses & REFLECTIVE else []
        for target, one in self.ours(path, statement):
            if not self._declarations:
                self._enter(target)
            if not one.taken:
                exposed.append(target)
            elif one.taken == STAR or not statement.is_import:
                self._want(target, "__all__" if one.taken == STAR else one.taken)
        for module in exposed:
            for name in self.binders[module]:
                self._want(module, name)
