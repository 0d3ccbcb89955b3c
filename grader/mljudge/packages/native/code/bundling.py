"""Paste modules into one file that means the same. Globals whose names would clash are renamed."""

import ast
import copy
import os
import re
from collections import Counter
from typing import Any

from mljudge.packages.native.code.needs import Needs, Statement
from mljudge.packages.native.code.scopes import alias_name, declared_global, global_nodes

FUTURE = "from __future__ import annotations"
Symbol = tuple[str, str]  # Where a global is defined, a path or an import's text, and its name.


def bundle(needs: Needs) -> str:
    """The program. Annotations are switched off, so that old Pythons run it."""
    names = _Names(needs)
    head, imports, body = [], [FUTURE], []
    for path, statement in needs.kept():
        text = names.rewritten(path, statement).strip("\n")
        if isinstance(statement.node, ast.Expr) and isinstance(statement.node.value, ast.Constant):
            head.append(text)
        elif statement.is_import and all(names.is_library(path, name) for name in statement.binds):
            imports.append(text)
        elif text and "__future__" not in {module for module, _, _ in statement.imports}:
            body.append(text)
    preamble = "\n\n".join([*head[:1], "\n".join(dict.fromkeys(imports))])
    return "\n\n\n".join([preamble, *body]) + "\n"


class _Names:
    """The name that each global has in the pasted file."""

    def __init__(self, needs: Needs) -> None:
        self.needs = needs
        kept = list(needs.kept())
        self._bindings: Counter[Symbol] = Counter()
        self._imports: dict[Symbol, tuple[str, ast.alias | None]] = {}
        # A name that is reached as `module.name`, or imported late, could be hidden by a local.
        exposed: list[Symbol] = []
        for path, statement in kept:
            rebound = declared_global(statement.node)
            self._bindings.update((path, name) for name in [*statement.binds, *rebound, *rebound])
            for module, taken, alias in statement.imports:
                if statement.is_import:
                    self._imports[path, alias_name(alias)] = module, taken
                if (found := needs.resolve(module, path)) and not (taken and statement.is_import):
                    reached = [taken.name] if taken else needs.attributes(path, alias_name(alias))
                    exposed += [(found, name) for name in reached]

        hidden = {self.symbol(*symbol) for symbol in exposed}
        taken_names = {n for path, one in kept for n in one.uses if not needs.home(path, n)}
        words = {word for _, statement in kept for word in re.findall(r"\w+", statement.text)}
        self._final: dict[Symbol, str] = {}
        # The importers come last, and have the first choice.
        for path, statement in reversed(kept):
            for own in sorted(statement.binds - {"*"}):
                if (symbol := self.symbol(path, own)) not in self._final:
                    name = symbol[1]
                    if name in taken_names or symbol in hidden:
                        name = f"{_module_name(symbol[0])}_{name}"
                        while name in words or name in taken_names:
                            name += "_"
                    self._final[symbol] = name
                    taken_names.add(name)

    def symbol(self, path: str, name: str) -> Symbol:
        """A global, followed through the imports that only pass it on."""
        if (path, name) not in self._imports or self._bindings[path, name] > 1:
            return path, name
        module, taken = self._imports[path, name]
        if not (found := self.needs.resolve(module, path)):
            library = module if taken or name != module.partition(".")[0] else name
            return f"import {library} {taken and taken.name}", name
        if taken and taken.name == name and self._bindings[found, name] == 1:
            return self.symbol(found, name)
        return path, name

    def is_library(self, path: str, name: str) -> bool:
        """Whether a global is only ever something imported from a library."""
        own = self._imports.get((path, name))
        is_ours = own and self.needs.resolve(own[0], path)
        return not is_ours and self.symbol(path, name)[0].startswith("import ")

    def final(self, path: str, name: str) -> str:
        """What a module's name for a global becomes."""
        return self._final.get(self.symbol(self.needs.home(path, name) or path, name), name)

    def rewritten(self, path: str, statement: Statement) -> str:
        """A statement's text as it stands in the pasted file."""
        modules = {
            alias_name(alias): found
            for one in self.needs.modules[path]
            for module, taken, alias in one.imports
            if not taken and (found := self.needs.resolve(module, path))
        }
        names = statement.uses | statement.binds
        if not (
            any(self.final(path, name) != name or name in modules for name in names)
            or any(self.needs.resolve(module, path) for module, _, _ in statement.imports)
        ):
            return statement.text
        tree = ast.Module([copy.deepcopy(statement.node)], [])
        rewriter = _Rewriter(self, path, modules, set(global_nodes(tree)))
        text = ast.unparse(ast.fix_missing_locations(rewriter.visit(tree)))
        return re.sub(r"(?m)^pass\n?", "", text) if statement.is_import else text


class _Rewriter(ast.NodeTransformer):
    """Renames globals, and turns imports of our own modules into assignments."""

    def __init__(
        self, names: _Names, path: str, modules: dict[str, str], global_: set[ast.AST]
    ) -> None:
        self._names, self._path, self._modules, self._global = names, path, modules, global_

    def _name(self, node: ast.AST, name: str) -> str:
        return self._names.final(self._path, name) if node in self._global else name

    def visit(self, node: Any) -> Any:
        names, path = self._names, self._path
        match node:
            case ast.Attribute(ast.Name(module), name) if module in self._modules:
                return ast.Name(names.final(self._modules[module], name))
            case ast.Name(name):
                return ast.Name(self._name(node, name))
            case ast.Global(declared):
                return ast.Global([names.final(path, name) for name in declared])
            case ast.Import() | ast.ImportFrom():
                return [self._import(node, alias) for alias in node.names]
            case ast.FunctionDef() | ast.ClassDef():
                node.name = self._name(node, node.name)
        return self.generic_visit(node)

    def _import(self, node: ast.Import | ast.ImportFrom, alias: ast.alias) -> ast.stmt:
        needs, own = self._names.needs, alias_name(alias)
        name = self._name(alias, own)
        module = getattr(node, "module", alias.name)
        if not (found := needs.resolve(module, self._path)):
            single = copy.copy(node)
            single.names = [alias if name == own else ast.alias(alias.name, name)]
            return single
        if isinstance(node, ast.Import) or not needs.is_wanted(found, alias.name):
            return ast.Pass()
        source = self._names.final(found, alias.name)
        return ast.Pass() if source == name else ast.Assign([ast.Name(name)], ast.Name(source))


def _module_name(place: str) -> str:
    folder, file = os.path.split(place.removeprefix("import ").removesuffix(" None"))
    name = os.path.basename(folder) if file == "solution.py" else file.removesuffix(".py")
    return re.sub(r"\W+|^(?=\d)", "_", name)
