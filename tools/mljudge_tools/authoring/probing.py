"""Run a reference with a hook on each value that it computes, to watch it or to change it."""

import ast
import warnings
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np

from mljudge.packages.native.code.listing import texts_of
from mljudge.packages.native.solution import Solution
from mljudge.problem import Values
from mljudge.values.outputs import Output

Hook = Callable[[int, Any], Any]
_CHOICES = ("max", "min", "np.maximum", "np.minimum")


class Site(NamedTuple):
    """An input of `solve`, or an expression. `call` is the name of the function that it calls.

    A "state" is a value that a loop assigns. A "mask" is an infinity, or the three arguments of a
    `where` that writes one. A "comparison" is its two sides, and a "choice" the two arguments of a
    maximum or minimum. A "loop" is what a `for` runs over. `near_loop` says that the function
    has one.
    """

    function: str
    text: str
    role: Literal["input", "value", "state", "mask", "comparison", "choice", "loop"] = "value"
    call: str = ""
    near_loop: bool = False


class Formula:
    """The statements that a reference needs, as trees to change in place."""

    def __init__(self, reference: Solution) -> None:
        self._reference = reference
        pieces = enumerate(reference.listing.pieces)
        self._trees = {at: ast.parse(piece.text) for at, piece in pieces if piece.needed}
        self.tops = [top for tree in self._trees.values() for top in tree.body]

    def solution(self, **given: Any) -> Solution:
        """The reference as it now is, with more names in every module."""
        pieces = list(self._reference.listing.pieces)
        for at, tree in self._trees.items():
            pieces[at] = pieces[at]._replace(text=ast.unparse(tree) + "\n")
        return self._reference.rewritten("changed", texts_of(pieces), given)


class Probe:
    """A reference whose every site passes through a hook, which gets the site's number."""

    def __init__(self, reference: Solution) -> None:
        formula = Formula(reference)
        definitions = {top: top.name for top in formula.tops if hasattr(top, "name")}
        marker = _Marker([top for top, name in definitions.items() if name == "solve"][-1:])
        for top in definitions:
            marker.visit(top)
        self.sites = marker.sites
        self._hook: Hook = lambda _, value: value
        self._solution = formula.solution(_hook=lambda site, value: self._hook(site, value))
        self._solution.function("solve")  # What its modules compute as they load is not watched.

    def __call__(self, values: Values, hook: Hook) -> list[Output]:
        """The outputs. Raises PackageError if one is not finite, or the run or the hook fails."""

        def as_array(site: int, value: Any) -> Any:
            if self.sites[site].role == "input" and isinstance(value, list):
                return hook(site, np.array(value)).tolist()
            return hook(site, value)

        self._hook = hook if self._solution.listing.uses_numpy else as_array
        with warnings.catch_warnings(action="ignore"):
            return self._solution.outputs(values)


class _Marker(ast.NodeTransformer):
    def __init__(self, entries: list[ast.stmt]) -> None:
        self.entries = entries
        self.sites: list[Site] = []
        self.function, self.has_loop, self.loops = "", False, 0
        self.assigned: list[ast.expr] = []

    def _marked(self, node: ast.expr, text: str, role: Any = "value", call: str = "") -> ast.expr:
        self.sites.append(Site(self.function, text, role, call, self.has_loop))
        return ast.Call(ast.Name("_hook"), [ast.Constant(len(self.sites) - 1), node], [])

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self.function, self.has_loop
        self.function = node.name
        self.has_loop = any(isinstance(inner, ast.For) for inner in ast.walk(node))
        names = [argument.arg for argument in node.args.args if node in self.entries]
        marked = [ast.unparse(self._marked(ast.Name(name), name, "input")) for name in names]
        head = ast.parse("\n".join(f"{name} = {hooked}" for name, hooked in zip(names, marked)))
        node.body = head.body + [self.visit(statement) for statement in node.body]
        self.function, self.has_loop = outer
        return node

    def visit_For(self, node: ast.For | ast.While) -> ast.AST:
        self.loops += 1
        self.generic_visit(node)
        self.loops -= 1
        if isinstance(node, ast.For):
            node.iter = self._marked(node.iter, "for", "loop")
        else:
            node.test = self._marked(node.test, "while")  # So that a hook can end an endless one.
        return node

    visit_While = visit_For

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.assigned = getattr(node.value, "elts", [node.value]) if self.loops else []
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.value = node.value and self.visit(node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        text, call = ast.unparse(node), ast.unparse(node.func).rpartition(".")[2]
        plain = not any(isinstance(part, ast.Starred) for part in node.args)
        if plain and len(node.args) == 2 and ast.unparse(node.func) in _CHOICES:
            self.generic_visit(node)
            node.args = [ast.Starred(self._marked(ast.Tuple(node.args), text, "choice"))]
            return self._marked(node, text)
        if call != "where" or not any(map(_is_infinity, node.args[1:])):
            return self._value(node, call)
        self.generic_visit(node)
        node.args = [ast.Starred(self._marked(ast.Tuple(node.args), text, "mask"))]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        return self._value(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return self._value(node) if _is_infinity(node) else self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        text = ast.unparse(node)
        self.generic_visit(node)
        if len(node.ops) > 1 or not isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            return node
        sides = self._marked(ast.Tuple([node.left, *node.comparators]), text, "comparison")
        test = ast.unparse(ast.Compare(ast.Name("a"), node.ops, [ast.Name("b")]))
        compare = ast.parse(f"lambda a, b: {test}", mode="eval").body
        return ast.Call(compare, [ast.Starred(sides)], [])

    def _value(self, node: ast.expr, call: str = "") -> ast.expr:
        text = ast.unparse(node)
        role = "mask" if _is_infinity(node) else "state" if node in self.assigned else "value"
        self.generic_visit(node)
        return self._marked(node, text, role, call)


def _is_infinity(node: ast.expr) -> bool:
    return ast.unparse(node).replace("-", "") in ("np.inf", "math.inf", "float('inf')")
