"""Input validator. Usage: validator.py < INPUT"""

import sys

from mljudge.values.fields import BadInput, Field
from mljudge.values.text import lay_out, parse, write
from mljudge.values.words import is_integer, quote


def validate(fields: list[Field], data: bytes) -> None:
    """Raise BadInput unless the input is valid, and written exactly as the generator writes."""
    tokens = data.split()
    values = parse(fields, data)
    if lay_out(fields, values, tokens) != data:
        raise BadInput("the spaces or line breaks differ from the statement's layout")
    for token, usual in zip(tokens, write(fields, values).split()):
        if token != usual and not (is_integer(token) and repr(int(token)).encode() == token):
            raise BadInput(f"'{quote(token)}' is not the usual way to write that number")


def main(fields: list[Field]) -> int:
    """42 accepts and 43 rejects."""
    try:
        validate(fields, sys.stdin.buffer.read())
    except BadInput as error:
        print(error, file=sys.stderr)
        return 43
    return 42
