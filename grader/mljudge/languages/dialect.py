"""How a language spells the parts of a starter, as `string.Template` texts."""

from typing import NamedTuple


class Dialect(NamedTuple):
    """`types`, `parsers` and `printed` are for a real, an integer and a word of text."""

    program: str
    types: tuple[str, str, str]
    parsers: tuple[str, str, str]
    read_array: str
    read_rest: str  # A vector that fills the rest of the input.
    allocate: str
    show: str
    show_one: str
    fixed_format: str
    length: str  # Of a word.
    scalar: str = "$type $name"  # The three kinds of parameter.
    array: str = "$type[] $name"
    output: str = "$type[] $name"
    read_scalar: str = "$type $name = $parse;"
    call_open: str = "int filled = solve($arguments);"  # It returns its last output's length.
    result: tuple[str, str] = ("void", "int")  # Of `solve` without, and with, such an output.
    exact_format: str = "$name[$at]"
    text_format: str = "$name[$at]"
    printed: tuple[str, str, str] = ("$entry",) * 3
    words: str = ""  # What reading text needs, included only then.
    entry: str = "$name[$at]"
    tally: str = "int $name = $first;\nfor (int at = 0; at < $count; at++) $name = $step;"
    pass_array: str = "$name"
    pass_word: str = "$name"
    pass_output: str = "$name"
    divide: str = "floor_div($a, $b)"
    divider: str = ""  # Its definition, included only when it is used.
    extreme: str = "Math.$function($a, $b)"
    choose: str = "($test ? $a : $b)"


def fill(template: str, **parts: object) -> str:
    """A template with its parts put in."""
    from string import Template

    return Template(template).substitute(parts)
