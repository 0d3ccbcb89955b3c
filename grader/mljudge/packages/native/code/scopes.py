"""Which names in a top-level statement are the module's own, and not a function's or a class's."""

import ast
from collections.abc import Iterator

_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_BINDERS, _SCOPES = (*DEFINITIONS, ast.alias), (*DEFINITIONS, ast.Lambda)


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
    if isinstance(node, ast.Global):
        return set(node.names)
    parts = (part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.expr))
    return set().union(*map(declared_global, parts))


def global_nodes(statement: ast.AST) -> Iterator[ast.AST]:
    """Each name, definition and import alias that stands for a global."""
    # Each node comes with its enclosing functions' own names, and with all that are local there.
    pending: list[tuple[ast.AST, set[str], set[str]]] = [(statement, set(), set())]
    for node, hidden, local in pending:
        if isinstance(node, ast.Name):
            if node.id not in local:
                yield node
            continue
        if isinstance(node, _BINDERS) and next(bound(node)) not in local:
            yield node
        outside = list(ast.iter_child_nodes(node))
        if isinstance(node, _COMPREHENSIONS):
            own = hidden.union(*(bound(loop.target) for loop in node.generators))
            pending += [(child, own, own) for child in outside]
            outside = [node.generators[0].iter]
        elif isinstance(node, _SCOPES):
            body = node.body if isinstance(node.body, list) else [node.body]
            own = {name for part in body for name in bound(part)} - declared_global(node) | hidden
            if isinstance(node, ast.ClassDef):
                pending += [(child, hidden, own) for child in body]
            else:
                own |= {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
                pending += [(child, own, own) for child in body]
            outside = [child for child in outside if child not in body]
        pending += [(child, hidden, local) for child in outside]
