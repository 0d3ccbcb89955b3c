"""Whole-program starters: input and output are done, and `solve` is left to fill in."""

import textwrap

from mljudge.languages import LANGUAGES
from mljudge.languages.dialect import Dialect, fill
from mljudge.languages.python_io import main_code
from mljudge.languages.sizes import Sizes
from mljudge.problem import Problem
from mljudge.values.fields import Field
from mljudge.values.rules import Rounded
from mljudge.values.shapes import OPEN, names_in
from mljudge.values.structured import SPACE_MARK
from mljudge.values.text import lines

OPEN_LENGTH = 100_000


def starter(problem: Problem, language: str = "python") -> str:
    """The starter for a key of `LANGUAGES`."""
    dialect = LANGUAGES[language].dialect
    return flat_starter(problem, dialect) if dialect else python_starter(problem)


def python_starter(problem: Problem) -> str:
    """A program whose `solve` takes every written input, with arrays as nested lists."""
    inputs = [field for field in problem.inputs if field.written]
    names = [field.name for field in inputs]
    takes = "".join(f"        {describe(field)}\n" for field in inputs)
    gives = "".join(
        f"        {describe(field)}\n" for field in problem.outputs if not field.implied
    )
    return (
        f"def solve({', '.join(names)}):\n"
        f'    r"""{problem.title}.\n\n    Takes:\n{takes}    Returns:\n{gives}    """\n'
        '    raise NotImplementedError("fill in solve")\n\n\n'
    ) + main_code(problem, names)


def describe(field: Field) -> str:
    """A field's name, shape and meaning, on one line."""
    kind = ", strings" if field.axes else ", a string"
    return f"{field.heading}{kind * field.text}: {field.doc}".rstrip(": ")


def flat_starter(problem: Problem, dialect: Dialect) -> str:
    """A program whose `solve` reads flat, row-major arrays and fills flat outputs."""
    body: list[str] = []
    sizes = Sizes(problem, dialect, body)

    def spell(template: str, field: Field, **more: object) -> str:
        kind = (float, int, str).index(field.kind)
        parts = {"name": field.name, "type": dialect.types[kind], **more}
        if "$count" in template and "count" not in more:
            parts["count"] = sizes.product(field.axes)
        if "at" in more:
            parts["value"] = fill(dialect.printed[kind], entry=fill(dialect.entry, **parts))
        return fill(template, parse=fill(dialect.parsers[kind], **parts), **parts)

    parameters, arguments = [], []
    unwritten = None
    for field in problem.inputs:
        parameters.append(spell(dialect.array if field.axes else dialect.scalar, field))
        passing = dialect.pass_word if field.text else "$name"
        arguments.append(spell(dialect.pass_array if field.axes else passing, field))
        if not field.written:
            unwritten = field
        elif unwritten:
            most = unwritten.high if isinstance(unwritten.high, int) else OPEN_LENGTH
            body.append(spell(dialect.read_rest, field, size=unwritten.name, most=most))
        else:
            body.append(spell(dialect.read_array if field.axes else dialect.read_scalar, field))

    for field in problem.outputs:
        room = {"count": OPEN_LENGTH} if _is_unsized(problem, field) else {}
        parameters.append(spell(dialect.output, field))
        arguments.append(spell(dialect.pass_output, field))
        body.append(spell(dialect.allocate, field, **room))
    is_open = problem.outputs[-1].axes == [OPEN]
    call = dialect.call_open if is_open else "solve($arguments);"
    body.append(fill(call, arguments=", ".join(arguments)))

    line_ends = [block[-1] for block in lines(problem.outputs)]
    for field in problem.outputs:
        at = "at" if field.axes else 0
        form = spell(dialect.text_format if field.text else dialect.exact_format, field, at=at)
        if isinstance(problem.rule, Rounded) and field.real:
            form = spell(dialect.fixed_format, field, at=at, decimals=problem.rule.decimals)
        row = sizes.product(field.axes[-1:])
        row = row if row.isalnum() or row.isidentifier() else f"({row})"
        gap = "\\n" if field in line_ends else " "
        show = dialect.show if field.axes else dialect.show_one
        body.append(spell(show, field, format=form, row=row, gap=gap, at=at))

    code = "\n".join(body)
    margin = dialect.program.partition("// Fill in")[0].rpartition("\n")[2].removeprefix("    ")
    return fill(
        dialect.program,
        words=dialect.words * any(field.text for field in problem.inputs + problem.outputs),
        comment=textwrap.indent(_comment(problem, is_open), margin + "// ", lambda _: True),
        result=dialect.result[is_open],
        parameters=_wrapped(parameters, margin + " " * 8),
        returns=f"\n{margin}    return 0;" * is_open,
        divider=dialect.divider * (dialect.divide.partition("(")[0] in code),
        body=textwrap.indent(code, margin + "    "),
    )


def _is_unsized(problem: Problem, field: Field) -> bool:
    """Whether an output's shape is known only once `solve` has run."""
    outputs = {output.name for output in problem.outputs}
    return any(axis == OPEN or names_in(axis) & outputs for axis in field.axes)


def _wrapped(parameters: list[str], margin: str) -> str:
    line = ", ".join(parameters)
    if len(line) <= 70:
        return line
    unbroken = ", ".join(parameter.replace(" ", "\0") for parameter in parameters)
    return "\n" + textwrap.fill(
        unbroken, 100, initial_indent=margin, subsequent_indent=margin
    ).replace("\0", " ")


def _comment(problem: Problem, is_open: bool) -> str:
    rows = [f"{problem.title}. Arrays are flat and row-major.", "Takes:"]
    rows += [f"  {describe(field)}" for field in problem.inputs]
    rows += ["Fills (all start at zero):"] + [f"  {describe(field)}" for field in problem.outputs]
    if not all(field.axes for field in problem.outputs):
        rows.append("An output that is one number is an array of length 1.")
    if unsized := [field.name for field in problem.outputs if _is_unsized(problem, field)]:
        rows.append(f"There is room for {OPEN_LENGTH} entries in {' and in '.join(unsized)}.")
    if any(field.text for field in problem.inputs + problem.outputs):
        rows.append(f"In text, {SPACE_MARK} stands for a space.")
    if is_open:
        rows.append(f"Return how many entries of {problem.outputs[-1].name} you filled.")
    return "\n".join(rows)
