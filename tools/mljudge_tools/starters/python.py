"""The Python starter."""

from mljudge.languages.python_io import main_code
from mljudge.problem import Problem
from mljudge.values.fields import OPEN, Field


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
