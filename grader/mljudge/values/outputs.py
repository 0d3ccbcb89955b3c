"""Reach named outputs: from the words that a program printed, or from what a function returned."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from mljudge.values.fields import Field, Size
from mljudge.values.rules import Rounded, Tolerance
from mljudge.values.shapes import OPEN, flatten, nest, shape_of, shape_text
from mljudge.values.text import lay_out
from mljudge.values.words import numbers, quote


class BadOutput(ValueError):
    """Outputs do not have the declared form. The message is a sentence for their author."""


class Output(NamedTuple):
    """One output's entries, row by row. Cut from a text they are its words."""

    field: Field
    shape: list[int]
    flat: list[Any]


def with_lengths(fields: list[Field]) -> list[Field]:
    """The outputs as they are printed: an open length comes first, unless it runs to the end."""
    found = []
    for field in fields:
        if field.axes[:1] == [OPEN] and not (field is fields[-1] and field.axes == [OPEN]):
            length = Size(f"len_{field.name}", doc=f"the length of `{field.name}`")
            length.implied = True
            counted = object.__new__(type(field))
            vars(counted).update(vars(field), axes=[length.name, *field.axes[1:]])
            found += [length, counted]
        else:
            found.append(field)
    return found


def scope(inputs: dict[str, Any], outputs: list[Output]) -> dict[str, Any]:
    """The inputs and these outputs by name: all that a later shape may use."""
    return {**inputs, **{one.field.name: nest(one.flat, one.shape) for one in outputs}}


def cut(fields: list[Field], inputs: dict[str, Any], words: list[bytes]) -> list[Output]:
    """A text's words, output by output. Raises BadOutput unless they fill the shapes exactly."""
    known, found, start = dict(inputs), [], 0
    for field in fields:
        shape = _shape(field, known, len(words) - start)
        part = words[start : start + math.prod(shape)]
        if len(part) < math.prod(shape):
            raise BadOutput(f"the output ends before {field.label(len(part), known)}")
        if field.integer:
            known[field.name] = nest(list(map(_whole, numbers(part))), shape)
        found.append(Output(field, shape, part))
        start += len(part)
    if start < len(words):
        raise BadOutput(f"the output goes on after {fields[-1].name}, with '{quote(words[start])}'")
    return found


def _whole(value: Any) -> Any:
    return int(value) if value % 1 == 0 else value


def _shape(field: Field, known: dict[str, Any], open_length: int) -> list[int]:
    try:
        shape = field.shape(known, open_length)
    except (ArithmeticError, LookupError, ValueError):
        shape = [-1]
    # No output holds this many rows, even of nothing.
    if not all(isinstance(length, int) and 0 <= length <= 10**7 for length in shape):
        raise BadOutput(f"{field.name} cannot have the shape ({', '.join(field.axes)}) given")
    return shape


def entries(output: Output) -> Output:
    """An output's words as entries. A word that is no number is NaN."""
    field, _, words = output
    if field.text:
        return output._replace(flat=field.read(words, {}))
    flat = numbers(words)
    return output._replace(flat=list(map(_whole, flat)) if field.integer else flat)


def returned_parts(fields: list[Field], returned: Any) -> list[Any]:
    """What a function returned for each output, with implied lengths filled in."""
    names = [field.name for field in fields if not field.implied]
    wanted = ", ".join(f"`{name}`" for name in names)
    if returned is None:
        raise BadOutput(f"The function returns None; it should return {wanted}")
    if isinstance(returned, dict):
        if missing := [name for name in names if name not in returned]:
            raise BadOutput(f"The function's result has no `{missing[0]}`; it should hold {wanted}")
        parts = [returned[name] for name in names]
    elif len(names) > 1 and hasattr(returned, "__iter__") and getattr(returned, "ndim", 1) > 0:
        parts = list(returned)
    else:
        parts = [returned]
    if len(parts) != len(names):
        count = len(parts) if isinstance(returned, (list, tuple)) else 1
        raise BadOutput(
            f"The function returns {count} value{'s' * (count != 1)}; "
            f"it should return {len(names)}: {wanted}"
        )
    for at, field in enumerate(fields):
        if parts[at] is None:
            raise BadOutput(f"`{fields[at + field.implied].name}` is None")
        if field.implied:
            parts.insert(at, _length(parts[at]))
    return parts


def _length(part: Any) -> int:
    return len(part) if shape_of(part) != [] else 1


def shaped(
    fields: list[Field], inputs: dict[str, Any], returned: Any, strict: bool = True
) -> list[Output]:
    """A function's result as outputs. Raises BadOutput if its form is not the declared one.

    Unless `strict`, an array may have other axes than declared, if not as many.
    """
    known, found = dict(inputs), []
    for field, part in zip(fields, returned_parts(fields, returned)):
        got = shape_of(part)
        shape = _shape(field, known, _length(part) if OPEN in field.axes else 0)
        flat = flatten(part)
        loose = not flat or (not strict and len(got or ()) != len(shape))
        if got != shape and not (loose and len(flat) == math.prod(shape)):
            raise BadOutput(_wrong_shape(field, part, shape))
        flat = _typed(field, flat)
        if field.integer:
            known[field.name] = nest(flat, shape)
        found.append(Output(field, shape, flat))
    return found


def _wrong_shape(field: Field, part: Any, shape: list[int]) -> str:
    got = shape_of(part)
    if got is None:
        has = "has rows of different lengths"
    else:
        has = f"has the shape {shape_text(got)}" if got else f"is one {type(part).__name__}"
    if not shape:
        return f"`{field.name}` {has}; it should be one {'string' if field.text else 'number'}"
    if OPEN in field.axes:
        return f"`{field.name}` {has}; it should have one axis"
    named = f"{shape_text(field.axes)} = " * (shape_text(field.axes) != shape_text(shape))
    return f"`{field.name}` {has}; it should be {named}{shape_text(shape)}"


def _typed(field: Field, flat: list[Any]) -> list[Any]:
    for kind in set(map(type, flat)):
        if issubclass(kind, str) != field.text or not (field.text or hasattr(kind, "__float__")):
            wanted = "strings" if field.text else "real numbers"
            raise BadOutput(f"`{field.name}` holds a {kind.__name__}; it should hold {wanted}")
    if not field.text:
        return list(map(_whole if field.integer else float, flat))
    for word in field.spell(flat):
        if word.split() != [word]:
            raise BadOutput(f"`{field.name}` holds {word[:40]!r}, which is empty or breaks a line")
    return list(map(str, flat))


def printed(rule: Rounded | Tolerance, inputs: dict[str, Any], outputs: list[Output]) -> bytes:
    """Outputs as a right program prints them."""
    words = [word for field, _, flat in outputs for word in field.spell(flat, rule.spec)]
    return _laid_out(inputs, outputs, words)


def answer_text(rule: Rounded | Tolerance, inputs: dict[str, Any], outputs: list[Output]) -> bytes:
    """The answer file for true outputs."""
    words: list[str] = []
    for field, _, flat in outputs:
        words += map(rule.write, flat) if field.real else field.spell(flat)
    return _laid_out(inputs, outputs, words)


def _laid_out(inputs: dict[str, Any], outputs: list[Output], words: list[str]) -> bytes:
    known = scope(inputs, [output for output in outputs if output.field.integer])
    return lay_out([output.field for output in outputs], known, " ".join(words).encode().split())
