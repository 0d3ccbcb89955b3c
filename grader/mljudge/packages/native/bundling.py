"""Make a module standalone by copying in the definitions that it imports from local modules."""

import ast
from collections.abc import Callable
from graphlib import TopologicalSorter

FUTURE = "from __future__ import annotations"


def bundle(code: str, find: Callable[[str], str | None]) -> str:
    """`code` with each `from local import names` replaced by what those names need.

    `find` gives a local module's source, or None for any other module. The result starts with
    the docstring and the imports, and has annotations switched off so that old Pythons run it.
    """
    head, imports = [], [FUTURE]
    body: list[str] = []
    modules: dict[str, list[tuple[ast.stmt, str]]] = {"": _statements(code)}
    needs: dict[str, set[str]] = {}
    wanted: dict[str, set[str]] = {}
    queue = [""]
    while queue:
        name = queue.pop()
        needs[name] = set()
        for node, _ in modules[name]:
            if isinstance(node, ast.ImportFrom) and node.module:
                if node.module not in modules and (source := find(node.module)) is not None:
                    modules[node.module] = _statements(source)
                    queue.append(node.module)
                if node.module in modules:
                    needs[name].add(node.module)

    # Importers come before the modules they import, so all of a module's users are known in time.
    for name in reversed(list(TopologicalSorter(needs).static_order())):
        kept = _needed(modules[name], wanted.get(name, set())) if name else modules[name]
        definitions = []
        for node, text in kept:
            if isinstance(node, ast.ImportFrom) and node.module in modules:
                used = _used(kept) | wanted.get(name, set())
                wanted.setdefault(node.module, set()).update(_bound(node) & used)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                imports.append(text)
            elif isinstance(node, ast.Expr) and node is modules[""][0][0]:
                head.append(text)
            else:
                definitions.append(text)
        body = definitions + body
    preamble = "\n\n".join([*head, "\n".join(dict.fromkeys(imports))])
    return "\n\n\n".join([preamble, *body]) + "\n"


def _statements(code: str) -> list[tuple[ast.stmt, str]]:
    """Each top-level statement with its text, and the comments above it."""
    lines, start, found = code.split("\n"), 0, []
    for node in ast.parse(code).body:
        found.append((node, "\n".join(lines[start : node.end_lineno]).strip("\n")))
        start = node.end_lineno or start
    return found


def _needed(statements: list[tuple[ast.stmt, str]], names: set[str]) -> list[tuple[ast.stmt, str]]:
    while True:
        kept = [statement for statement in statements if _bound(statement[0]) & names]
        used = _used(kept)
        if used <= names:
            return kept
        names = names | used


def _used(statements: list[tuple[ast.stmt, str]]) -> set[str]:
    nodes = (node for statement, _ in statements for node in ast.walk(statement))
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def _bound(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    names = (name for name in ast.walk(node) if isinstance(name, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
