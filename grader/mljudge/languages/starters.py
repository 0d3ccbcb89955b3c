"""Whole-program starters: input and output are done, and `solve` is left to fill in."""

import ast
from functools import reduce
from string import Template
from textwrap import fill, indent

from mljudge.errors import PackageError
from mljudge.languages import LANGUAGES
from mljudge.languages.dialect import Dialect
from mljudge.languages.python_io import main_code
from mljudge.problem import Problem
from mljudge.values.fields import OPEN, Field, lines
from mljudge.values.rules import Rounded

OPEN_LENGTH = 100_000
_SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Mod: "%", ast.Eq: "==", ast.NotEq: "!="}
_SYMBOLS |= {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


def starter(problem: Problem, language: str = "python") -> str:
    """The starter for a key of `LANGUAGES`."""
    dialect = LANGUAGES[language].dialect
    return flat_starter(problem, dialect) if dialect else python_starter(problem)


def python_starter(problem: Problem) -> str:
    """A program whose `solve` takes every written input, with arrays as nested lists."""
    inputs = [field for field in problem.inputs if field.written]
    names = [field.name for field in inputs]
    takes = "".join(f"        {describe(field)}\n" for field in inputs)
    gives = "".join(f"        {describe(field)}\n" for field in problem.outputs)
    return (
        f"def solve({', '.join(names)}):\n"
        f'    r"""{problem.title}.\n\n    Takes:\n{takes}    Returns:\n{gives}    """\n'
        '    raise NotImplementedError("fill in solve")\n\n\n'
    ) + main_code(problem, names)


def describe(field: Field) -> str:
    """A field's name, shape and meaning, on one line."""
    shape = f" ({', '.join(field.axes).replace(OPEN, 'any length')})" if field.axes else ""
    return f"{field.name}{shape}: {field.doc}".rstrip(": ")


def _text(template: str, **parts: object) -> str:
    return Template(template).substitute(parts)


def _translate(node: ast.expr, dialect: Dialect, nested: bool = False) -> str:
    """A shape's Python expression in another language."""

    def inner(child: ast.expr, nested: bool = False) -> str:
        return _translate(child, dialect, nested)

    match node:
        case ast.Name() | ast.Constant():
            return ast.unparse(node)
        case ast.BinOp(left, ast.FloorDiv(), right):
            return _text(dialect.divide, a=inner(left), b=inner(right))
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if type(op) in _SYMBOLS:
            chain = isinstance(op, ast.Mult) and isinstance(getattr(left, "op", None), ast.Mult)
            text = f"{inner(left, not chain)} {_SYMBOLS[type(op)]} {inner(right, True)}"
            return f"({text})" if nested else text
        case ast.UnaryOp(ast.USub(), operand):
            return f"-({inner(operand)})"
        case ast.Call(ast.Name("min" | "max" as function), arguments):
            parts = map(inner, arguments)
            return reduce(lambda a, b: _text(dialect.extreme, function=function, a=a, b=b), parts)
        case ast.IfExp(test, a, b):
            truth = inner(test) if isinstance(test, ast.Compare) else f"{inner(test, True)} != 0"
            return _text(dialect.choose, test=truth, a=inner(a), b=inner(b))
    raise PackageError(f"the shape '{ast.unparse(node)}' has no form in this language")


def _product(axes: list[str], dialect: Dialect) -> str:
    if axes == [OPEN]:
        return "filled"
    expression = " * ".join(f"({axis})" for axis in axes) or "1"
    return _translate(ast.parse(expression, mode="eval").body, dialect)


def flat_starter(problem: Problem, dialect: Dialect) -> str:
    """A program whose `solve` reads flat, row-major arrays and fills flat outputs."""

    def spell(template: str, field: Field, **more: object) -> str:
        parts = {"name": field.name, "count": _product(field.axes, dialect)}
        kind = {"type": dialect.types[field.integer], "parse": dialect.parsers[field.integer]}
        return _text(template, **parts | kind | more)

    body, parameters, arguments = [], [], []
    unwritten = None
    for field in problem.inputs:
        parameters.append(spell(dialect.array if field.axes else dialect.scalar, field))
        arguments.append(spell(dialect.pass_array, field) if field.axes else field.name)
        if not field.written:
            unwritten = field
        elif unwritten:
            most = unwritten.high if isinstance(unwritten.high, int) else OPEN_LENGTH
            body.append(spell(dialect.read_rest, field, size=unwritten.name, most=most))
        else:
            body.append(spell(dialect.read_array if field.axes else dialect.read_scalar, field))

    shows = []
    line_ends = [block[-1] for block in lines(problem.outputs)]
    for field in problem.outputs:
        room = {"count": OPEN_LENGTH} if field.axes == [OPEN] else {}
        parameters.append(spell(dialect.output, field))
        arguments.append(spell(dialect.pass_output, field))
        body.append(spell(dialect.allocate, field, **room))
        at = "at" if field.axes else 0
        form = spell(dialect.exact_format, field, at=at)
        if isinstance(problem.rule, Rounded) and not field.integer:
            form = spell(dialect.fixed_format, field, at=at, decimals=problem.rule.decimals)
        row = _product(field.axes[-1:], dialect)
        row = row if row.isalnum() or row.isidentifier() else f"({row})"
        gap = "\\n" if field in line_ends else " "
        show = dialect.show if field.axes else dialect.show_one
        shows.append(spell(show, field, format=form, row=row, gap=gap))

    is_open = problem.outputs[-1].axes == [OPEN]
    call = _text(dialect.call_open if is_open else dialect.call, arguments=", ".join(arguments))
    code = "\n".join([*body, call, *shows])
    margin = "    " * ("class Main" in dialect.program)
    return _text(
        dialect.program,
        comment=indent(_comment(problem, is_open), margin + "// ", lambda _: True),
        result=dialect.result[is_open],
        parameters=_wrapped(parameters, margin + " " * 8),
        returns=f"\n{margin}    return 0;" * is_open,
        divider=dialect.divider * ("floor_div(" in code),
        body=indent(code, margin + "    "),
    )


def _wrapped(parameters: list[str], margin: str) -> str:
    line = ", ".join(parameters)
    if len(line) <= 70:
        return line
    unbroken = ", ".join(parameter.replace(" ", "\0") for parameter in parameters)
    return "\n" + fill(unbroken, 100, initial_indent=margin, subsequent_indent=margin).replace(
        "\0", " "
    )


def _comment(problem: Problem, is_open: bool) -> str:
    rows = [f"{problem.title}. Arrays are flat and row-major.", "Takes:"]
    rows += [f"  {describe(field)}" for field in problem.inputs]
    rows += ["Fills (all start at zero):"] + [f"  {describe(field)}" for field in problem.outputs]
    if not all(field.axes for field in problem.outputs):
        rows.append("An output that is one number is an array of length 1.")
    if is_open:
        rows.append(f"Return how many entries of {problem.outputs[-1].name} you filled.")
    return "\n".join(rows)
