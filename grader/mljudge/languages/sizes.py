"""A shape's Python expression in another language."""

import ast
from functools import reduce

from mljudge.errors import PackageError
from mljudge.languages.dialect import Dialect, fill
from mljudge.problem import Problem
from mljudge.values.shapes import OPEN

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Mod: "%"}
_TESTS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


class Sizes:
    """Spells shapes. A sum or an extreme of an array needs a loop first, which joins `lines`."""

    def __init__(self, problem: Problem, dialect: Dialect, lines: list[str]) -> None:
        self._dialect, self._lines = dialect, lines
        self._fields = {field.name: field for field in problem.inputs + problem.outputs}
        self._outputs = {field.name for field in problem.outputs}
        self._tallies: set[str] = set()

    def product(self, axes: list[str]) -> str:
        """How many entries these axes hold."""
        expression = " * ".join("filled" if axis == OPEN else f"({axis})" for axis in axes)
        return self._number(ast.parse(expression or "1", mode="eval").body)

    def _number(self, node: ast.expr, nested: bool = False) -> str:
        dialect, number = self._dialect, self._number
        match node:
            case ast.Name(name) if name in self._outputs:
                return f"{name}[0]"
            case ast.Name() | ast.Constant():
                return ast.unparse(node)
            case ast.BinOp(left, ast.FloorDiv(), right):
                return fill(dialect.divide, a=number(left), b=number(right))
            case ast.BinOp(left, ast.Pow(), ast.Constant(int(power))) if 0 < power < 9:
                return f"({' * '.join([number(left, True)] * power)})"
            case ast.BinOp(ast.Constant(2), ast.Pow(), right):
                return f"(1 << {number(right, True)})"
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                chain = isinstance(op, ast.Mult) and isinstance(getattr(left, "op", 0), ast.Mult)
                text = f"{number(left, not chain)} {_ARITHMETIC[type(op)]} {number(right, True)}"
                return f"({text})" if nested else text
            case ast.UnaryOp(ast.USub(), operand):
                return f"-({number(operand)})"
            case ast.Subscript(ast.Name(name), ast.UnaryOp(ast.USub(), back)):
                at = f"{self.product(self._fields[name].axes)} - {number(back, True)}"
                return fill(dialect.entry, name=name, at=at)
            case ast.Subscript(ast.Name(name), index) if len(self._fields[name].axes) == 1:
                return fill(dialect.entry, name=name, at=number(index))
            case ast.Call(ast.Name("abs"), [inner]):
                return fill(
                    dialect.extreme, function="max", a=number(inner), b=f"-({number(inner)})"
                )
            case ast.Call(ast.Name("len"), [ast.Name(name)]):
                if axes := self._fields[name].axes:
                    return f"({self.product(axes[:1])})"
                return fill(dialect.length, name=number(node.args[0]))
            case ast.Call(ast.Name(function), [ast.Name(name)]):
                return self._tally(function, name)
            case ast.Call(ast.Name("min" | "max" as function), [_, _, *_] as arguments):
                parts = map(number, arguments)
                return reduce(
                    lambda a, b: fill(dialect.extreme, function=function, a=a, b=b), parts
                )
            case ast.IfExp(test, a, b):
                return fill(dialect.choose, test=self._test(test), a=number(a), b=number(b))
            case ast.Compare(_, ops) if all(type(op) in _TESTS for op in ops):
                return fill(dialect.choose, test=self._test(node), a=1, b=0)
            case ast.UnaryOp(ast.Not()):
                return fill(dialect.choose, test=self._test(node), a=1, b=0)
            case ast.BoolOp(op, [first, *rest]):
                other = rest[0] if len(rest) == 1 else ast.BoolOp(op, rest)
                a, b = (first, other) if isinstance(op, ast.Or) else (other, first)
                return number(ast.IfExp(first, a, b))
        raise PackageError(
            f"problem.py: the shape '{ast.unparse(node)}' can be written only in Python; "
            "give that length as a Size of its own"
        )

    def _test(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(left, ops, rights) if all(type(op) in _TESTS for op in ops):
                terms = [self._number(term, True) for term in (left, *rights)]
                pairs = zip(terms, ops, terms[1:])
                return " && ".join(f"{a} {_TESTS[type(op)]} {b}" for a, op, b in pairs)
            case ast.UnaryOp(ast.Not(), operand):
                return f"!({self._test(operand)})"
        return f"{self._number(node, True)} != 0"

    def _tally(self, function: str, name: str) -> str:
        dialect, into = self._dialect, f"{function}_of_{name}"
        if into not in self._tallies:
            self._tallies.add(into)
            entry = fill(dialect.entry, name=name, at="at")
            first, step = "0", f"{into} + {entry}"
            if function != "sum":
                first = f"{name}[0]"
                step = fill(dialect.extreme, function=function, a=into, b=entry)
            count = self.product(self._fields[name].axes)
            self._lines.append(fill(dialect.tally, name=into, first=first, step=step, count=count))
        return into
