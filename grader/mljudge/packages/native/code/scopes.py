"""Which of a module's names a top-level statement binds and reads."""

import symtable
import warnings
from typing import NamedTuple


class Globals(NamedTuple):
    """What it binds and reads as it runs, and what its functions and classes do."""

    bound: set[str]
    read: set[str]
    bound_inside: set[str]
    read_inside: set[str]


def globals_of(statement: str) -> Globals:
    """The names. A statement that does not compile has none."""
    found = Globals(set(), set(), set(), set())
    try:
        with warnings.catch_warnings(action="ignore"):
            table = symtable.symtable(statement, "", "exec")
    except (SyntaxError, RecursionError):
        return found
    scopes = [table]
    for scope in scopes:
        scopes += scope.get_children()
        bound, read = found[:2] if scope is table else found[2:]
        for symbol in scope.get_symbols():
            is_global = scope is table or symbol.is_global()
            if is_global and (symbol.is_assigned() or symbol.is_imported()):
                bound.add(symbol.get_name())
            # Until a class has bound a name of its own, it reads the module's.
            if symbol.is_referenced() and (is_global or scope.get_type() == "class"):
                read.add(symbol.get_name())
    return found
