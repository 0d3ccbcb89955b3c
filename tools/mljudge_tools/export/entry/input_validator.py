"""Input validator. Usage: validator.py < INPUT"""

import sys
from typing import Any

from mljudge.values.fields import BadInput
from mljudge.values.fields import Field
from mljudge.values.text import lay_out
from mljudge.values.text import parse
from mljudge.values.words import is_integer
from mljudge.values.words import quote


def field(kind: type[Field], state: dict[str, Any]) -> Field:
    """A declared field, from its class and attributes."""
    restored = kind.__new__(kind)
    vars(restored).update(state)
    return restored


def validate(fields: list[Field], data: bytes) -> None:
    """Raise BadInput unless the input is valid, and written exactly as the generator writes."""
    tokens = data.split()
    if lay_out(fields, parse(fields, data), tokens) != data:
        raise BadInput("the spaces or line breaks differ from the statement's layout")
    for token in tokens:
        if repr(int(token) if is_integer(token) else float(token)).encode() != token:
            raise BadInput(f"'{quote(token)}' is not the usual way to write that number")


def main(fields: list[Field]) -> int:
    """42 accepts and 43 rejects."""
    try:
        validate(fields, sys.stdin.buffer.read())
    except BadInput as error:
        print(error, file=sys.stderr)
        return 43
    return 42
