"""Keep of a notebook or a module only what one function needs.

That is the imports, definitions and assignments that it uses, and what those use in turn.
"""

import ast
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from mljudge.packages.native.code.scopes import globals_of
from mljudge.runner import CompileError
from mljudge.submissions.notebooks import Cell
from mljudge.submissions.syntax import is_main_guard, parse, walk

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_REPLACES = (*_DEFINITIONS, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)
_MUTATORS = {"append", "extend", "insert", "update", "add", "setdefault", "sort", "reverse", "fill"}
_MUTATORS |= {"pop", "remove", "eval", "double", "set_default_dtype"}
_BOUND_IN_BROKEN_CODE = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *=(?!=))", re.MULTILINE)
_IMPORTED_IN_BROKEN_CODE = re.compile(r"\bimport\s(.*)")
MAX_STEPS = 500_000
STAR = "*"  # Stands for the names that `from module import *` may bind.


class Statement(NamedTuple):
    """A top-level statement, or a whole cell that does not parse, which has no `node`.

    It `replaces` the values of some names, and only `changes`, or may replace, those of others.
    It uses some names `now`, and others `later`, when what it defines is called.
    """

    cell: Cell
    line: int
    text: str
    node: ast.stmt | None
    replaces: set[str]
    changes: set[str]
    now: set[str]
    later: set[str]


def statements(cells: list[Cell]) -> list[Statement]:
    """The statements of these cells, in order."""
    found = []
    for cell in cells:
        tree = parse(cell.text)
        if isinstance(tree, SyntaxError):
            names = {a or b for a, b in _BOUND_IN_BROKEN_CODE.findall(cell.text)}
            found.append(Statement(cell, 1, cell.text, None, names, set(), set(), set()))
            continue
        lines = cell.text.encode().split(b"\n")
        for node in tree.body:
            if not is_main_guard(node):
                found += _statements(cell, lines, node)
    _add_effects(found)
    return found


def parts_of(text: str) -> list[Cell]:
    """A module as cells. One that does not parse is cut up, so that a fault spoils only a part."""
    text = re.sub(r"\r\n?", "\n", text)
    if isinstance(parse(text), ast.Module):
        return [Cell(None, text)]
    cells: list[Cell] = []
    line = 1
    for part in re.split(r"(?m)^(?=(?:def|class|import|from|if) |@|\w+ *=[^=])", text):
        if cells and cells[-1].text.startswith("@") and "\ndef " not in cells[-1].text:
            cells[-1] = cells[-1]._replace(text=cells[-1].text + part)
        else:
            cells.append(Cell(None, part, line))
        line += part.count("\n")
    return cells


def _statements(cell: Cell, lines: list[bytes], node: ast.stmt) -> Iterator[Statement]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:  # One at a time, since the others may not be installed.
            single = copy(node)
            single.names = [alias]
            name = alias.asname or alias.name.partition(".")[0]
            always = name == STAR or getattr(node, "module", "") == "__future__"
            adds = always or ("." in alias.name and not alias.asname)
            bound = {STAR if always else name}
            replaces, changes = (set(), bound) if adds else (bound, set())
            yield Statement(
                cell, node.lineno, ast.unparse(single), single, replaces, changes, set(), set()
            )
        return
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    own = lines[first - 1 : node.end_lineno]
    own[-1] = own[-1][: node.end_col_offset]
    own[0] = own[0][node.col_offset :]
    text = b"\n".join(own).decode()
    bound, now, set_later, later = globals_of(text)
    later |= set_later
    if isinstance(node, _DEFINITIONS):
        bound.add(node.name)
        replaces, changes = bound, set()
    else:
        replaces = bound if isinstance(node, _REPLACES) else set()
        changes = (bound | _changed(node)) - replaces
    if isinstance(node, ast.ClassDef) or not isinstance(node, _DEFINITIONS):
        now |= later - bound
    yield Statement(cell, first, text, node, replaces, changes, now, later)


def _add_effects(every: list[Statement]) -> None:
    """Note what a decorator registers its function with, and the globals that a bare call sets."""
    libraries: set[str] = set()
    classes: set[str] = set()
    sets: dict[str, set[str]] = {}
    alters: dict[str, set[str]] = {}
    for statement in every:
        changed: set[str] = set()
        match node := statement.node:
            case ast.Import() | ast.ImportFrom():
                libraries |= statement.replaces | statement.changes
            case ast.Expr(ast.Call(ast.Name(called))):
                changed |= sets.get(called, set())
            case ast.FunctionDef() | ast.ClassDef():
                for part in walk(node.decorator_list):
                    match part:
                        case ast.Name(name):  # @register
                            changed |= alters.get(name, set())
                        case ast.Call(args=[ast.Name(name), *_]) if name in classes:
                            changed.add(name)  # @add_to_class(Model)
                        case ast.Attribute(ast.Name(name)):  # @norm.register
                            changed.add(name)
                if isinstance(node, ast.ClassDef):
                    classes.add(node.name)
                declared = (part for part in ast.walk(node) if isinstance(part, ast.Global))
                sets[node.name] = {name for part in declared for name in part.names}
                alters[node.name] = _changed(node) & statement.later
        statement.changes.update(changed - libraries - statement.replaces)


def _changed(statement: ast.stmt) -> set[str]:
    """The names whose values a statement changes in place."""
    names = set()
    for node in ast.walk(statement):
        target: ast.AST = node
        if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            method = getattr(call.func, "attr", "")
            if method in _MUTATORS or method.endswith("_"):
                target = call.func
            elif getattr(call.func, "id", "") == "setattr" and call.args:
                target = call.args[0]
        elif not isinstance(getattr(node, "ctx", None), ast.Store):
            continue
        while isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
        if isinstance(target, ast.Name):
            names.add(target.id)
    return names


def needed(every: list[Statement], function: str) -> list[Statement]:
    """The statements to run, in order, for a function to be what it is at the end.

    A name is wanted at a time, which is the index of the statement that is running.
    """
    binders = defaultdict(list)
    broken: dict[str, list[int]] = {}  # A cell that does not parse, by each name that it imports.
    for at, statement in enumerate(every):
        if statement.node is None:
            imports = " ".join(_IMPORTED_IN_BROKEN_CODE.findall(statement.text))
            broken |= {name: [at] for name in re.findall(r"\w+", imports)}
        for name in statement.replaces | statement.changes:
            binders[name].append(at)

    kept: set[int] = set()
    early: set[int] = set()
    wanted = [(function, len(every))]
    seen, steps = set(wanted), 0
    while wanted:
        name, time = wanted.pop()
        sources = []
        for index in reversed(range(bisect_left(binders[name], time))):
            sources.append(binders[name][index])
            if name in every[sources[-1]].replaces:
                break
        if not sources and binders[name] and binders[name][-1] > time:
            early.update(sources := binders[name][-1:])  # The cells were run out of order.
        if not sources:
            sources = broken.get(name) or binders[STAR]
        for at in sources:
            kept.add(at)
            uses = {(used, at) for used in every[at].now}
            uses |= {(used, time) for used in every[at].later}
            if (steps := steps + 1 + len(uses)) > MAX_STEPS:
                raise CompileError(f"Too much of the code leads to {function}; put it in a module.")
            wanted += uses - seen
            seen |= uses
    future = {at for at in binders[STAR] if every[at].text.startswith("from __future__")}

    def rank(at: int) -> tuple[bool, bool, bool, int]:
        is_import = isinstance(every[at].node, ast.Import | ast.ImportFrom)
        return at not in future, not (early and is_import), at not in early, at

    return [every[at] for at in sorted(kept | future, key=rank)]
