"""Named values as text: whitespace separates words, and each row has its own line."""

from __future__ import annotations

import math
from typing import Any

from mljudge.values.fields import BadInput, Field
from mljudge.values.shapes import chunks, flatten, nest


def parse(fields: list[Field], data: bytes) -> dict[str, Any]:
    """Each input's value, with arrays as nested lists. Raises BadInput."""
    words = data.split()
    if not words:
        raise BadInput("the input is empty")
    values: dict[str, Any] = {}
    start = 0
    for field in fields:
        shape = field.shape(values)
        if field.written:
            count = math.prod(shape)
            flat = field.read(words[start : start + count], values)
            if len(flat) < count:
                raise BadInput(f"the input ends before {field.label(len(flat), values)}")
            start += count
        else:
            flat = [len(words) - start]
        values[field.name] = nest(flat, shape)
        field.check(flat, values)
    if start < len(words):
        raise BadInput(f"the input has {len(words)} values, but its sizes call for {start}")
    return values


def lines(fields: list[Field]) -> list[list[Field]]:
    """The written fields in blocks: single values in a row share a line; an array stands alone."""
    blocks: list[list[Field]] = []
    for field in fields:
        if field.written and not field.axes and blocks and not blocks[-1][0].axes:
            blocks[-1].append(field)
        elif field.written:
            blocks.append([field])
    return blocks


def lay_out(fields: list[Field], values: dict[str, Any], words: list[bytes]) -> bytes:
    """Words on their proper lines: one line for each row along an array's last axis."""
    rows = []
    start = 0
    for block in lines(fields):
        shape = block[0].shape(values, len(words) - start) or [len(block)]
        rows += chunks(words[start : start + math.prod(shape)], shape[-1])
        start += math.prod(shape)
    return b"".join([b" ".join(row) + b"\n" for row in rows])


def write(fields: list[Field], values: dict[str, Any]) -> bytes:
    """The text of an input. Parsing it gives the same values back."""
    spelled = (field.spell(flatten(values[field.name])) for field in fields if field.written)
    return lay_out(fields, values, " ".join(map(" ".join, spelled)).encode().split())
