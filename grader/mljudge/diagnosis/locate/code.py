"""A submission's text and syntax: where each node is, and which statements feed which."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef
LOOPS = ast.For, ast.While
COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
_BLOCKS = "body", "orelse", "finalbody", "handlers", "cases"


class Edit(NamedTuple):
    """New text for a span of a program."""

    start: int
    end: int
    text: str


class Code:
    """A node's site is its place in `nodes`. Raises SyntaxError if the text is no program."""

    def __init__(self, text: str) -> None:
        self.text, self.lines = text, text.split("\n")
        self.tree = ast.parse(text)
        self.nodes = list(ast.walk(self.tree))
        self.parent = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.starts = [0, 0, *accumulate(len(line) + 1 for line in self.lines)]  # By line number.
        self.statements = sorted((n for n in self.nodes if isinstance(n, ast.stmt)), key=self.span)

    def edited(self, edit: Edit) -> str:
        """The whole text after an edit."""
        return self.text[: edit.start] + edit.text + self.text[edit.end :]

    def span(self, node: ast.AST) -> tuple[int, int]:
        """The offsets of a node's text, without any brackets that only group it."""
        at = vars(node)
        start = self._offset(at["lineno"], at["col_offset"])
        return start, self._offset(at["end_lineno"], at["end_col_offset"])

    def _offset(self, line: int, column: int) -> int:
        text = self.lines[line - 1]
        width = column if text.isascii() else len(text.encode()[:column].decode(errors="ignore"))
        return self.starts[line] + width

    def of(self, node: ast.AST) -> str:
        """A node's text."""
        return self.text[slice(*self.span(node))]

    @cached_property
    def cuts(self) -> list[int]:
        """The offsets at which the top-level statements begin, if they begin a line."""
        firsts = [
            [n, *getattr(n, "decorator_list", [])] for n in self.tree.body if not n.col_offset
        ]
        return [self.starts[min(part.lineno for part in parts)] for parts in firsts]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes around one, innermost first."""
        while node in self.parent:
            yield (node := self.parent[node])

    def statement(self, node: ast.AST) -> ast.stmt:
        """The innermost statement that is or holds a node."""
        return next(one for one in (node, *self.ancestors(node)) if isinstance(one, ast.stmt))

    def statement_at(self, line: int) -> ast.stmt:
        """The innermost statement on a line."""
        return self._by_line[line]

    @cached_property
    def _by_line(self) -> dict[int, ast.stmt]:
        return {line: one for one in self.statements for line in lines_of(one)}

    def scope(self, node: ast.AST) -> ast.AST:
        """The function that a node is in, or the module."""
        return next((one for one in self.ancestors(node) if isinstance(one, FUNCTIONS)), self.tree)

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        """The list of statements that one is in."""
        blocks = (getattr(self.parent[statement], name, []) for name in _BLOCKS)
        return next(block for block in blocks if statement in block)

    @cached_property
    def functions(self) -> dict[str, list[ast.FunctionDef]]:
        """The functions and methods, by the name that calls them."""
        found = defaultdict(list)
        for node in self.statements:
            if isinstance(node, ast.FunctionDef):
                owner = self.parent[node]
                made = node.name == "__init__" and isinstance(owner, ast.ClassDef)
                found[vars(owner)["name"] if made else node.name].append(node)
        return dict(found)

    def variable(self, node: ast.AST) -> tuple[ast.AST, str] | None:
        """The scope and name of what a node fetches or stores. Attributes share one scope."""
        if isinstance(node, ast.Attribute):
            return self.tree, f".{node.attr}"
        if not isinstance(node, ast.Name | ast.arg):
            return None
        name = node.id if isinstance(node, ast.Name) else node.arg
        scopes = (one for one in self.ancestors(node) if (one, name) in self._bound)
        return next(scopes, self.tree), name

    @cached_property
    def _bound(self) -> set[tuple[ast.AST, str]]:
        found, shared = set(), set()
        for node in self.nodes:
            if isinstance(node, ast.arg):
                found.add((self.parent[self.parent[node]], node.arg))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                above = list(self.ancestors(node))
                loop = next((one for one in above if isinstance(one, ast.comprehension)), None)
                found.add((self.parent[loop] if loop else self.scope(node), node.id))
            elif isinstance(node, ast.Global | ast.Nonlocal):
                shared |= {(self.scope(node), name) for name in node.names}
        return found - shared

    @cached_property
    def writers(self) -> dict[tuple[ast.AST, str] | None, list[ast.stmt]]:
        """For each variable, the statements that bind it or change its contents."""
        found = defaultdict(list)
        for statement in self.statements:
            for node in own_nodes(statement):
                if isinstance(node, ast.arg) or isinstance(getattr(node, "ctx", 0), ast.Store):
                    found[self.variable(_root(node))].append(statement)
            match statement:
                case ast.Expr(ast.Call(ast.Attribute(receiver))):
                    found[self.variable(_root(receiver))].append(statement)
        found.pop(None, None)
        return dict(found)


def _root(node: ast.AST) -> ast.AST:
    while isinstance(node, ast.Subscript):
        node = node.value
    return node


def lines_of(node: ast.stmt) -> range:
    """The numbers of a statement's lines."""
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def own_nodes(statement: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a statement, without those of the statements inside it or of annotations."""
    for name, value in ast.iter_fields(statement):
        for child in value if isinstance(value, list) else [value]:
            nested = isinstance(child, ast.stmt) or name in ("annotation", "returns")
            if isinstance(child, ast.AST) and not nested:
                yield child
                yield from own_nodes(child)


def called(node: ast.Call) -> str:
    """The last part of the name of what is called."""
    return str(getattr(node.func, "attr", None) or getattr(node.func, "id", ""))
