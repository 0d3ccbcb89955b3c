"""Rewrite a program so that it tells a recorder the value of each of its expressions."""

from __future__ import annotations

import ast
import copy
from collections.abc import Sequence

NOTE, BIND, FUEL = "_judge_note", "_judge_bind", "_judge_fuel"
# The consumer of a value that is used by no expression, and of a call made for its effect.
STATEMENT, EFFECT, READ = -1, -2, -3
_COMPUTED = (ast.BinOp, ast.UnaryOp, ast.Call, ast.Compare, ast.IfExp, ast.ListComp)
_FETCHED = (ast.Name, ast.Attribute, ast.Subscript)
_ONLY_MOVES = ("append", "extend", "insert", "print", "write", "reverse", "sort")
_NOT_RUN = ("annotation", "returns", "pattern", "decorator_list", "bases")


class Rewriter:
    """A node's site is `first` plus its place in `ast.walk`.

    If `brief`, only results are told. If `fuelled`, each turn of a `while` loop calls FUEL.
    """

    def __init__(
        self, tree: ast.Module, first: int = 0, brief: bool = False, fuelled: bool = False
    ) -> None:
        self.nodes = list(ast.walk(tree))
        self._sites = {id(node): site for site, node in enumerate(self.nodes, first)}
        self._brief, self._fuelled = brief, fuelled
        self._descend(tree, STATEMENT)

    def _descend(self, node: ast.AST, consumer: int) -> None:
        for name, child in ast.iter_fields(node):
            if name in _NOT_RUN:
                continue
            if isinstance(child, ast.AST):
                setattr(node, name, self._expression(child, consumer))
            elif isinstance(child, list) and child and isinstance(child[0], ast.stmt):
                child[:] = [new for old in child for new in self._statement(old)]
            elif isinstance(child, list):
                child[:] = [one and self._expression(one, consumer) for one in child]

    def _expression(self, node: ast.AST, consumer: int) -> ast.AST:
        if not isinstance(node, ast.AST):
            return node
        site = self._sites[id(node)]
        fetched = isinstance(node, _FETCHED) and isinstance(node.ctx, ast.Load)
        real = isinstance(node, ast.Constant) and isinstance(node.value, float)
        if isinstance(node, ast.Subscript):
            # Reading a whole table to fetch one entry would make a trace quadratic.
            inner: ast.expr = node
            while isinstance(inner, ast.Subscript):
                self._descend_index(inner)
                outer, inner = inner, inner.value
            if not isinstance(inner, ast.Name | ast.Attribute):
                outer.value = self._expression(inner, site)  # type: ignore[assignment]
        elif isinstance(node, ast.Call):
            function, node.func = node.func, None  # type: ignore[assignment]
            self._descend(node, site)
            self._descend(function, site)
            node.func = function
        else:
            told = fetched or isinstance(node, _COMPUTED)
            self._descend(node, site if told else consumer)
        if isinstance(node, _COMPUTED) or ((fetched or real) and not self._brief):
            return _call(NOTE, node, site, consumer, fetched)
        return node

    def _descend_index(self, node: ast.Subscript) -> None:
        node.slice = self._expression(node.slice, READ)  # type: ignore[assignment]

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        site = self._sites[id(node)]
        if isinstance(node, ast.AugAssign) and _is_pure(node.target):
            old = _call(NOTE, _fetch(node.target), self._sites[id(node.target)], site, True)
            new = _call(NOTE, _fetch(node.target), site, STATEMENT, False)
            bound = self._bindings([node.target])
            node.value = self._expression(node.value, site)  # type: ignore[assignment]
            return [_alone(old)] * (not self._brief) + [node, _alone(new), *bound]
        if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
            consumer = STATEMENT if name in _ONLY_MOVES else EFFECT
            node.value = self._expression(call, consumer)  # type: ignore[assignment]
            return [node]
        first, after = [], []
        if isinstance(node, ast.Assign):
            after = self._bindings(node.targets)
        elif isinstance(node, ast.AnnAssign) and node.value:
            after = self._bindings([node.target])
        elif isinstance(node, ast.For):
            first = self._bindings([node.target])
        elif isinstance(node, ast.While) and self._fuelled:
            first = [_alone(_call(FUEL, ast.copy_location(ast.Constant(0), node)))]
        elif isinstance(node, ast.FunctionDef):
            first = self._bindings([*node.args.args, *node.args.kwonlyargs])
        self._descend(node, STATEMENT)
        if first:
            node.body[:0] = first  # type: ignore[attr-defined]
        return [node, *after]

    def _bindings(self, targets: Sequence[ast.expr | ast.arg]) -> list[ast.stmt]:
        found = []
        for target in [] if self._brief else targets:
            if isinstance(target, ast.Tuple | ast.List):
                found += self._bindings(target.elts)
            elif isinstance(target, ast.Name | ast.Attribute | ast.arg) and _is_pure(target):
                found.append(_alone(_call(BIND, _fetch(target), self._sites[id(target)])))
        return found


def _is_pure(node: ast.AST) -> bool:
    """Whether evaluating it once more can change nothing."""
    return not any(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(node))


def _fetch(target: ast.expr | ast.arg) -> ast.expr:
    if isinstance(target, ast.arg):
        return ast.copy_location(ast.Name(target.arg, ast.Load()), target)
    load = copy.copy(target)
    load.ctx = ast.Load()  # type: ignore[attr-defined]
    return load


def _call(function: str, value: ast.AST, *constants: int) -> ast.Call:
    line = value.lineno  # type: ignore[attr-defined]
    at = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
    arguments = [value, *(ast.Constant(constant, **at) for constant in constants)]
    return ast.Call(ast.Name(function, ast.Load(), **at), arguments, [], **at)  # type: ignore[arg-type]


def _alone(value: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Expr(value), value)
