"""What can be wrong with a setter's declarations, in words that say how to mend it."""

import keyword
import math
import re
from collections.abc import Iterator

from mljudge.problem import SAMPLE, Case, Group, Mistake, Parameter, Problem
from mljudge.results import Limits
from mljudge.values.fields import OPEN, Field, compiled
from mljudge.values.rules import Rounded, Tolerance

# Names that case functions and generated programs use for themselves.
RESERVED = {
    "rng",
    "earlier",
    "np",
    "stream",
    "read",
    "show",
    "solve",
    "main",
    "int",
    "float",
    "len",
}


def _list_of(items: object, kind: type) -> bool:
    return isinstance(items, list) and bool(items) and all(isinstance(item, kind) for item in items)


def _amounts(values: tuple[object, ...]) -> bool:
    return all(isinstance(value, int | float) and 0 <= value < math.inf for value in values)


def _whole(value: object, least: int) -> bool:
    return isinstance(value, int) and value >= least


def problem_faults(problem: object) -> Iterator[str]:
    """The faults of a PROBLEM. Take only the first: each check relies on those before it."""
    if not isinstance(problem, Problem):
        yield "it must set PROBLEM = Problem(...)"
        return
    if not _list_of([problem.title, problem.topic], str) or not isinstance(problem.order, int):
        yield "title and topic must be text, and order an integer"
    if not (_list_of(problem.inputs, Field) and _list_of(problem.outputs, Field)):
        yield "inputs and outputs must each be a list of one or more fields"
    rule = problem.rule
    if not (isinstance(rule, Rounded | Tolerance) and _amounts(rule)):
        yield "rule must be like Tolerance(1e-6, 1e-6) or Rounded(4)"
    if isinstance(rule, Rounded) and rule.decimals not in range(10):
        yield "Rounded takes from 0 to 9 decimals"
    limits = problem.limits
    if not (isinstance(limits, Limits) and _amounts(limits) and all(limits)):
        yield "limits must be like Limits(cpu_seconds=1, memory_bytes=256 * MIB)"
    if not all(_whole(size, 1) for size in limits[1:]):
        yield "a limit in bytes must be an integer"
    yield from _field_faults(problem)
    yield from _group_faults(problem)


def _field_faults(problem: Problem) -> Iterator[str]:
    known: list[str] = []
    for field in problem.inputs + problem.outputs:
        name = field.name
        if not str(name).isidentifier() or name in {*known, *RESERVED} or keyword.iskeyword(name):
            yield f"'{name}' is repeated, reserved or not a name"
        for expression in (field.low, field.high, *field.axes):
            if isinstance(expression, str) and expression not in (*known, OPEN):
                yield from _expression_faults(name, expression, known)
            elif not isinstance(expression, str | int | float):
                yield f"'{name}' has the bound {expression!r}, which is not a number"
        if any("/" in axis.replace("//", "") for axis in field.axes):
            yield f"'{name}' has / in its shape; use //, which gives an integer"
        if OPEN in field.axes and (field is not problem.outputs[-1] or field.axes != [OPEN]):
            yield f"'{name}': only the last output may have the shape OPEN"
        if not field.written and [f.axes for f in problem.inputs[len(known) + 1 :]] != [[name]]:
            yield f"'{name}' is not written, so it must be followed only by a vector that long"
        if field.require and not (isinstance(field.require, tuple) and len(field.require) == 2):
            yield f'\'{name}\': require must be a pair, like ("k % 2", "k is odd")'
        if field in problem.inputs and (field.low == -math.inf or field.high == math.inf):
            yield f"input '{name}' needs both bounds"
        known.append(name)


def _expression_faults(name: str, expression: str, known: list[str]) -> Iterator[str]:
    try:
        used = compiled(expression).co_names
    except SyntaxError:
        yield f"'{name}': '{expression}' is not an expression; commas separate a shape's axes"
        return
    for unknown in set(used) - {*known, "min", "max", "abs", "sum", "len"}:
        yield f"'{name}' uses '{unknown}', which is not an earlier input"


def _group_faults(problem: Problem) -> Iterator[str]:
    groups = problem.groups
    if not _list_of(groups, Group) or len(groups) < 2 or groups[0].name != SAMPLE:
        yield f"groups must be a list that starts with Group('{SAMPLE}', ...) and has one more"
    if not _list_of([g.name for g in groups], str) or len({g.name for g in groups}) < len(groups):
        yield "each group needs a name of its own"
    inputs = {field.name for field in problem.inputs}
    for group in groups:
        if not (_whole(group.points, 0) and _list_of(group.cases, Case)):
            yield f"group '{group.name}' needs whole points, 0 or more, and a list of cases"
        for case in group.cases:
            if not re.fullmatch("[A-Za-z0-9_-]+", str(case.name)):
                yield f"case '{case.name}' must be named with letters, digits and hyphens"
            if not _whole(case.count, 1):
                yield f"case '{case.name}' needs a count of 1 or more, not {case.count!r}"
            for name in case.fields.keys() - inputs:
                yield f"case '{case.name}' sets '{name}', which is not an input"


def mistake_faults(mistakes: object) -> Iterator[str]:
    """The faults of a MISTAKES list. Take only the first."""
    if not (isinstance(mistakes, list) and all(isinstance(m, Mistake) for m in mistakes)):
        yield "it must set MISTAKES = [Mistake(...), ...]"
        return
    for mistake in mistakes:
        name, edits, parameter = mistake.id, mistake.edits, mistake.parameter
        if not (isinstance(name, str) and re.fullmatch("[A-Za-z0-9_-]+", name)):
            yield f"mistake '{name}' must be named with letters, digits and hyphens"
        if sum(other.id == name for other in mistakes) > 1:
            yield f"two mistakes are named '{name}'"
        if not _list_of([mistake.message, mistake.of], str):
            yield f"mistake '{name}': message and `of` must be text"
        if not (isinstance(edits, dict) and _list_of([*edits, *edits.values()], str)):
            yield f'mistake \'{name}\': edits must be like {{"old text": "new text"}}'
        if mistake.kind not in ("formula", "precision", "form"):
            yield f"mistake '{name}': kind must be 'formula', 'precision' or 'form'"
        if parameter is not None and not (
            isinstance(parameter, Parameter)
            and _amounts(parameter)
            and 0 < parameter.low < parameter.high
        ):
            yield f"mistake '{name}' needs Parameter(example, low, high) with 0 < low < high"
