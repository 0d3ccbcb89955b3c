"""Which names in a top-level statement are the module's own, and not a function's or a class's."""

import ast
from collections.abc import Iterator

_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


def alias_name(alias: ast.alias) -> str:
    """The name that an import binds."""
    return (alias.asname or alias.name).partition(".")[0]


def bound(node: ast.AST) -> Iterator[str]:
    """The names that a statement binds in the scope where it stands."""
    if isinstance(node, DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield alias_name(node)
    elif isinstance(node, ast.Name):
        if not isinstance(node.ctx, ast.Load):
            yield node.id
    elif not isinstance(node, (ast.Lambda, *_COMPREHENSIONS)):
        if isinstance(node, ast.ExceptHandler | ast.MatchAs | ast.MatchStar) and node.name:
            yield node.name
        for child in ast.iter_child_nodes(node):
            yield from bound(child)


def declared_global(node: ast.AST) -> set[str]:
    """The names in `global` statements."""
    return {name for part in ast.walk(node) if isinstance(part, ast.Global) for name in part.names}


def global_nodes(
    node: ast.AST, hidden: frozenset[str] = frozenset(), members: frozenset[str] = frozenset()
) -> Iterator[ast.AST]:
    """Each name, definition and import alias that stands for a global.

    `hidden` are the enclosing functions' own names, and `members` those of the class right around.
    """
    local = hidden | members
    if isinstance(node, ast.Name):
        if node.id not in local:
            yield node
        return
    if isinstance(node, (*DEFINITIONS, ast.alias)) and next(bound(node)) not in local:
        yield node
    inside: list[ast.AST] = []
    own: set[str] = set()
    if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
        inside = [*node.body] if isinstance(node.body, list) else [node.body]
        own = {name for part in inside for name in bound(part)} - declared_global(node)
        if isinstance(node, _FUNCTIONS):
            own |= {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
    elif isinstance(node, _COMPREHENSIONS):
        inside = list(ast.iter_child_nodes(node))
        own = {name for loop in node.generators for name in bound(loop.target)}
        yield from global_nodes(node.generators[0].iter, hidden, members)
    for child in ast.iter_child_nodes(node):
        if child not in inside:
            yield from global_nodes(child, hidden, members)
        elif isinstance(node, ast.ClassDef):
            yield from global_nodes(child, hidden, frozenset(own))
        else:
            yield from global_nodes(child, hidden | own)
