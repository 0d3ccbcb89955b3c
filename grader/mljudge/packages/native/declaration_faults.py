"""What can be wrong with a setter's declarations, in words that say how to mend it."""

import math
import re
from collections.abc import Iterator
from keyword import kwlist

from mljudge.problem import SAMPLE, Case, Group, Mistake, Parameter, Problem
from mljudge.results import Limits
from mljudge.values.fields import Field
from mljudge.values.metrics import METRICS, Metric
from mljudge.values.rules import Rounded, Tolerance
from mljudge.values.shapes import OPEN, names_in
from mljudge.values.structured import SPACE_MARK, Tokens

# Names that case functions and generated programs use for themselves.
RESERVED = {"rng", "earlier", "np", "stream", "read", "show", "solve", "main"}
_BUILT_IN = {"int", "float", "len"}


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
    if problem.check is not None and not (
        hasattr(problem.check, "__code__") and problem.check.__code__.co_argcount == 3
    ):
        yield "check must be a function, check(inputs, expected, got)"
    if problem.difficulty not in (None, "easy", "medium", "hard"):
        yield "difficulty must be 'easy', 'medium' or 'hard'"
    for word, names in ("builds_on", problem.builds_on), ("shortcuts", problem.shortcuts):
        if not (isinstance(names, list | tuple) and all(isinstance(name, str) for name in names)):
            yield f"{word} must be a list of names"
    yield from _field_faults(problem)
    yield from _group_faults(problem)


def _field_faults(problem: Problem) -> Iterator[str]:
    known: list[str] = []
    for field in problem.inputs + problem.outputs:
        name = field.name
        if not str(name).isidentifier() or name in {*known, *RESERVED, *_BUILT_IN, *kwlist}:
            yield f"'{name}' is repeated, reserved or not a name"
        yield from _bound_faults(field, known)
        for axis in (axis for axis in field.axes if axis not in (*known, OPEN)):
            yield from _expression_faults(name, axis, known, "commas separate a shape's axes")
        if any("/" in axis.replace("//", "") for axis in field.axes):
            yield f"'{name}' has / in its shape; use //, which gives an integer"
        if OPEN in field.axes[field in problem.outputs :]:
            yield f"'{name}': only an output's first axis may be OPEN"
        if not field.written and [f.axes for f in problem.inputs[len(known) + 1 :]] != [[name]]:
            yield f"'{name}' is not written, so it must be followed only by a vector that long"
        if field.require and not (isinstance(field.require, tuple) and len(field.require) == 2):
            yield f'\'{name}\': require must be a pair, like ("k % 2", "k is odd")'
        if field.typical and not (
            isinstance(field.typical, tuple | list) and len(field.typical) == 2
        ):
            yield f"'{name}': typical must be a range, like (-1, 1)"
        if field in problem.inputs and (field.low == -math.inf or field.high == math.inf):
            yield f"input '{name}' needs both bounds"
        if isinstance(field, Tokens):
            yield from _text_faults(field)
        yield from _comparison_faults(problem, field)
        known.append(name)


def _bound_faults(field: Field, known: list[str]) -> Iterator[str]:
    name, low, high = field.name, field.low, field.high
    for bound in low, high:
        if not isinstance(bound, str | int | float):
            yield f"'{name}' has the bound {bound!r}, which is not a number"
        if isinstance(bound, str) and bound not in known:
            advice = "it stands where a bound does. Put a description after both bounds, or in doc="
            yield from _expression_faults(name, bound, known, advice)
    if not isinstance(low, str) and not isinstance(high, str) and low > high:
        yield f"'{name}' has the lower bound {low}, which is above its upper bound, {high}"


def _text_faults(field: Tokens) -> Iterator[str]:
    alphabet = field.alphabet
    if not isinstance(alphabet, str) or not alphabet.isprintable() or SPACE_MARK in alphabet:
        yield (
            f"'{field.name}': an alphabet is printable text without '{SPACE_MARK}', "
            "which stands for a space"
        )
    if isinstance(field.low, int | float) and field.low < 1:
        yield f"'{field.name}': a text has at least 1 character"


def _comparison_faults(problem: Problem, field: Field) -> Iterator[str]:
    name, metric = field.name, field.metric
    words = [word for word in ("up_to", "metric", "gradient") if getattr(field, word) is not None]
    if words and field not in problem.outputs:
        yield f"'{name}' is an input, and only an output takes {words[0]}"
    if sum(map(bool, (field.up_to, metric, problem.check))) > 1:
        yield f"'{name}': give only one of up_to, metric and the problem's check"
    if field.up_to not in (None, "sign", "order") or (field.text and field.up_to == "sign"):
        yield f"'{name}': up_to must be 'order' or, for numbers, 'sign'"
    if field.gradient is not None and not any(
        field.real and one.real and (one.name, one.axes) == (field.gradient, field.axes)
        for one in problem.inputs
    ):
        yield f"'{name}': gradient must name a real input of the same shape"
    if metric is None:
        return
    if not (isinstance(metric, Metric) and metric.name in list(METRICS)[: 1 if field.text else 3]):
        yield f"'{name}': metric must be Metric(NAME, ...), with {' or '.join(map(repr, METRICS))}"
    scale = metric.scale
    marks = scale if metric.threshold is None else (metric.threshold,) * (2 + bool(scale))
    if not (isinstance(marks, tuple) and len(marks) == 2 and _amounts(marks)):
        yield f"'{name}': a metric needs either threshold=0.9 or scale=(0.5, 0.95)"
    elif metric.name == "accuracy" and max(marks) > 1:
        yield f"'{name}': an accuracy is a share, from 0 to 1"
    elif scale and not (scale[0] < scale[1] if metric.name == "accuracy" else scale[0] > scale[1]):
        yield f"'{name}': a scale goes from the worse value, which earns nothing, to the better"


def _expression_faults(name: str, expression: str, known: list[str], advice: str) -> Iterator[str]:
    try:
        used = names_in(expression)
    except SyntaxError:
        yield f"'{name}': '{expression}' is not an expression; {advice}"
        return
    for unknown in used - set(known):
        yield f"'{name}' uses '{unknown}', which is not an earlier input"


def _group_faults(problem: Problem) -> Iterator[str]:
    groups = problem.groups
    if not _list_of(groups, Group) or len(groups) < 2 or groups[0].name != SAMPLE:
        yield f"groups must be a list that starts with Group('{SAMPLE}', ...) and has one more"
    if not _list_of([g.name for g in groups], str) or len({g.name for g in groups}) < len(groups):
        yield "each group needs a name of its own"
    inputs = {field.name: field for field in problem.inputs}
    for group in groups:
        if not (_whole(group.points, 0) and _list_of(group.cases, Case)):
            yield f"group '{group.name}' needs whole points, 0 or more, and a list of cases"
        for case in group.cases:
            if not re.fullmatch("[A-Za-z0-9_-]+", str(case.name)):
                yield f"case '{case.name}' must be named with letters, digits and hyphens"
            if not _whole(case.count, 1):
                yield f"case '{case.name}' needs a count of 1 or more, not {case.count!r}"
            for name, wish in case.fields.items():
                if name not in inputs:
                    yield f"case '{case.name}' sets '{name}', which is not an input"
                yield from _wish_faults(f"case '{case.name}' sets '{name}'", inputs[name], wish)


def _wish_faults(lead: str, field: Field, wish: object) -> Iterator[str]:
    if isinstance(wish, str) != field.text and isinstance(wish, str | int | float):
        kinds = (
            ("numbers", "Text or Tokens") if isinstance(wish, str) else ("text", "Ints or Reals")
        )
        yield f"{lead} to {wish!r}, but that field holds {kinds[0]}; is it meant to be {kinds[1]}?"
    elif isinstance(wish, tuple) and len(wish) != 2:
        yield f"{lead} to a tuple, which is a range (low, high); write the value itself as a list"
    elif not (wish is None or callable(wish) or isinstance(wish, str | int | float | tuple | list)):
        yield f"{lead} to a {type(wish).__name__}; give a number, a range, a list or a function"


def mistake_faults(mistakes: object) -> Iterator[str]:
    """The faults of a MISTAKES list. Take only the first."""
    if not (isinstance(mistakes, list) and all(isinstance(m, Mistake) for m in mistakes)):
        yield "it must set MISTAKES = [Mistake(...), ...]"
        return
    for mistake in mistakes:
        name, parameter = mistake.id, mistake.parameter
        if not (isinstance(name, str) and re.fullmatch("[A-Za-z0-9_-]+", name)):
            yield f"mistake '{name}' must be named with letters, digits and hyphens"
        if sum(other.id == name for other in mistakes) > 1:
            yield f"two mistakes are named '{name}'"
        if not _list_of([mistake.message, mistake.of], str):
            yield f"mistake '{name}': message and `of` must be text"
        for edits in mistake.edits, mistake.on_plain or mistake.edits:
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


FAULTS = {"PROBLEM": problem_faults, "MISTAKES": mistake_faults}
