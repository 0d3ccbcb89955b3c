"""Find the statements of a package's modules that a program needs."""

import ast
import builtins
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from mljudge.packages.native.code.modules import Resolve
from mljudge.packages.native.code.scopes import alias_name, bound, global_nodes

_NEVER_ON_IMPORT = ("__name__ == '__main__'", "TYPE_CHECKING")


class Statement:
    """A top-level statement. `text` has the comments above it, and ends with its last line."""

    def __init__(self, node: ast.stmt, text: str) -> None:
        self.node, self.text = node, text
        self.binds = set(bound(node))

    @cached_property
    def uses(self) -> set[str]:
        return {node.id for node in global_nodes(self.node) if isinstance(node, ast.Name)}

    @cached_property
    def imports(self) -> list[tuple[str, ast.alias | None, ast.alias]]:
        """For each import, at any depth: the module, what is taken from it, and what is bound."""
        found: list[tuple[str, ast.alias | None, ast.alias]] = []
        for node in ast.walk(self.node) if "import" in self.text else ():
            if isinstance(node, ast.ImportFrom):
                found += [(node.module or "", alias, alias) for alias in node.names]
            elif isinstance(node, ast.Import):
                found += [(alias.name, None, alias) for alias in node.names]
        return found

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @cached_property
    def is_guard(self) -> bool:
        """Whether it is a block that an import skips."""
        return isinstance(self.node, ast.If) and ast.unparse(self.node.test) in _NEVER_ON_IMPORT

    def acts(self, names: set[str]) -> bool:
        """Whether importing its module, which defines `names`, makes it do more than define one."""
        match self.node:
            case ast.Expr(ast.Constant()) | ast.Import() | ast.ImportFrom():
                return False
            case ast.FunctionDef(decorator_list=marks) | ast.ClassDef(decorator_list=marks):
                return any(getattr(n, "id", "") in names for m in marks for n in ast.walk(m))
            case ast.Assign() | ast.AnnAssign():
                return not self.binds
        return not self.is_guard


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

    If `script`, the last of them is run as the program; all others are imported.
    A name that a module uses and does not define is taken from another, as a mistake may expect.
    """

    def __init__(
        self, whole: list[str], read: Callable[[str], str], resolve: Resolve, script: bool = True
    ) -> None:
        self._read, self.resolve = read, resolve
        self.modules: dict[str, list[Statement]] = {}
        self._statements: dict[str, list[Statement]] = {}
        self._kept: dict[str, set[Statement]] = {}
        self._wanted: set[tuple[str, str]] = set()
        for path in whole:
            self._open(path)
        for path in whole:
            for statement in self.modules[path]:
                if (script and path == whole[-1]) or not statement.is_guard:
                    self._keep(path, statement)

    def kept(self) -> Iterator[tuple[str, Statement]]:
        """The needed statements with their paths, in the order in which they run."""
        for path, statements in self.modules.items():
            yield from ((path, one) for one in statements if one in self._kept.get(path, ()))

    def libraries(self, lazy: bool = True) -> set[str]:
        """The top-level names of the libraries imported; unless `lazy`, only on the first run."""
        return {
            module.partition(".")[0]
            for path, statement in self.kept()
            for module, _, _ in statement.imports
            if (lazy or statement.is_import) and not self.resolve(module, path)
        }

    def home(self, path: str, name: str) -> str | None:
        """The module whose statements bind a name that the one at `path` uses."""
        others = [] if hasattr(builtins, name) else list(self.modules)
        for home in [path, *others]:
            if any(name in statement.binds for statement in self._statements[home]):
                return home
        return None

    def is_wanted(self, path: str, name: str) -> bool:
        """Whether any needed statement uses this global."""
        return (path, name) in self._wanted

    def _open(self, path: str) -> None:
        if path in self._statements:
            return
        statements = self._statements[path] = list(statements_of(self._read(path), path))
        for at, statement in enumerate(statements):
            for module, taken, _ in statement.imports:
                if found := self.resolve(module, path):
                    self._open(found)
                    if taken and taken.name == "*":
                        names = {name for one in self._statements[found] for name in one.binds}
                        public = ", ".join(sorted(name for name in names if name[0] not in "_*"))
                        node = ast.parse(f"from {module} import {public}").body[0]
                        statements[at] = Statement(node, statement.text)
        self.modules[path] = statements

    def _want(self, path: str, name: str) -> None:
        if (path, name) in self._wanted:
            return
        self._wanted.add((path, name))
        statements = self.modules[path]
        if path not in self._kept:
            self._kept[path] = set()
            defined = {n for one in statements if not one.is_import for n in one.binds}
            for statement in statements:
                if statement.acts(defined) or "*" in statement.binds:
                    self._keep(path, statement)
        for statement in statements:
            if name in statement.binds and not statement.is_guard:
                self._keep(path, statement)
                self._follow(path, statement, name)

    def _keep(self, path: str, statement: Statement) -> None:
        kept = self._kept.setdefault(path, set())
        if statement not in kept:
            kept.add(statement)
            for name in statement.uses:
                if home := self.home(path, name):
                    self._want(home, name)
            if not statement.is_import:
                self._follow(path, statement, None)

    def _follow(self, path: str, statement: Statement, name: str | None) -> None:
        """Want what the statement imports from our own modules: as `name`, or else all of it."""
        for module, taken, alias in statement.imports:
            if name in (None, alias_name(alias)) and (found := self.resolve(module, path)):
                for wanted in [taken.name] if taken else self.attributes(path, alias_name(alias)):
                    self._want(found, wanted)

    def attributes(self, path: str, name: str) -> set[str]:
        """What the module at `path` reads from the module that it calls `name`."""
        return {
            node.attr
            for statement in self.modules[path]
            for node in ast.walk(statement.node)
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == name
        }
